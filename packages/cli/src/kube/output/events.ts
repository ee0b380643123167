import { kubernetesEvent, type ObjectId, objectKey } from "@taskwright/kubernetes";
import type { Printer } from "../../output/printer.ts";
import { stdout } from "../../output/stream.ts";
import type { Colour } from "../../output/style.ts";
import { textPrinter } from "../../output/text.ts";
import { printable } from "../../output/words.ts";
import type { Request } from "../request.ts";

export type ObjectStatus = ObjectId & { readonly status: string; readonly message: string };

const COLOURS: Readonly<Record<string, Colour>> = { Current: "green", Failed: "red", NotFound: "dim" };

/** Prints as `tasks run` does, and statuses too if they are asked for. */
export function eventsPrinter({ flags }: Request): Printer {
  const print = textPrinter({ verbose: flags.verbose, hidesContexts: true });
  return (event) => {
    const own = kubernetesEvent(event);
    if (own?.type === "status" && flags.statusEvents) stdout.print([statusLine(own)]);
    print(event);
  };
}

export function statusLine(object: ObjectStatus, inventory?: string): string {
  const { style } = stdout;
  return [
    style[COLOURS[object.status] ?? "yellow"](object.status.padEnd("Terminating".length)),
    inventory && style.cyan(printable(inventory)),
    style.bold(printable(objectKey(object))),
    style.dim(printable(object.message)),
  ]
    .filter(Boolean)
    .join("  ");
}
