import { inspect } from "node:util";
import { withPlaces } from "./places.ts";
import { stderr } from "./stream.ts";
import type { Colour } from "./style.ts";
import { indent, printableLines } from "./words.ts";

/** The environment variable that turns stack traces on. */
export const DEBUG = "TASKWRIGHT_DEBUG";

export function printError(error: unknown): void {
  printLabelled("error:", "red", error instanceof Error ? error.message : String(error));
  printStack(error);
}

export function printWarning(message: string): void {
  printLabelled("warning:", "yellow", message);
}

/** `afterKey` starts a new line, since a terminal echoes `^C`. */
export function printNote(message: string, { afterKey = false } = {}): void {
  stderr.print([(afterKey && stderr.isTerminal ? "\n" : "") + stderr.style.yellow(message)]);
}

/** Prints nothing unless stack traces are on. */
export function printStack(error: unknown): void {
  if (!(error instanceof Error) || ["", "0", "false"].includes(process.env[DEBUG] ?? "")) return;
  stderr.print(indent(printableLines(withPlaces(inspect(error))), 2).map(stderr.style.dim));
}

function printLabelled(label: string, colour: Colour, message: string): void {
  const [first, ...rest] = printableLines(withPlaces(message));
  stderr.print([`${stderr.style.bold(stderr.style[colour](label))} ${first}`, ...indent(rest, 2)]);
}
