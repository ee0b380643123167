import type { Printer } from "../../output/printer.ts";
import { stdout, streamsAreJoined } from "../../output/stream.ts";
import type { Format } from "../flags/options.ts";
import type { Request } from "../request.ts";
import { KapplyEvents } from "./kapply-events.ts";
import { problemPrinter } from "./problems.ts";

/** Prints kapply's JSON events. */
export function jsonPrinter(request: Request): Printer {
  const events = new KapplyEvents(request, printJson);
  // Whoever reads both streams as one expects JSON alone.
  const printProblem = streamsAreJoined() ? undefined : problemPrinter();
  return (event) => {
    events.take(event);
    printProblem?.(event);
  };
}

export function printJson(type: string, fields: object): void {
  const timestamp = new Date().toISOString().replace(/\.\d+/, "");
  stdout.print([JSON.stringify({ timestamp, type, ...fields })]);
}

/** Gives a reader of JSON an event for an error that ends the command outside a run. */
export function withJsonErrors<Value>(
  format: Format | undefined,
  work: () => Promise<Value>,
): Promise<Value | undefined> {
  return work().catch((error: Error) => {
    if (format === "json") printJson("error", { error: error.message });
    if (format !== "json" || !streamsAreJoined()) throw error;
    process.exitCode = 1;
    return undefined;
  });
}
