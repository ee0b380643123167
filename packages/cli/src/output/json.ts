import { printError } from "./diagnostics.ts";
import { withoutCode } from "./places.ts";
import type { Printer } from "./printer.ts";
import { reserveStdout, stdout, streamsAreJoined } from "./stream.ts";

/** Prints one event a line. */
export function jsonPrinter(): Printer {
  reserveStdout();
  return (event) => {
    stdout.print([withoutCode(toJson(event))]);
    if (event.type === "error" && !streamsAreJoined()) printError(event.message);
  };
}

/** JSON for any value. What JSON has no exact form for becomes a string, and bytes become `{"base64": …}`. */
export function toJson(root: unknown, indentation?: number): string {
  const ancestors: unknown[] = [];
  return JSON.stringify(
    root,
    function (this: Record<string, unknown>, key, value: unknown) {
      // A Buffer's own `toJSON` has already run.
      const original = this[key];
      if (original instanceof Uint8Array) return { base64: Buffer.from(original).toString("base64") };
      if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
      if (typeof value !== "object" || value === null) return value;

      ancestors.length = ancestors.lastIndexOf(this) + 1;
      if (ancestors.includes(value)) return "(circular)";
      const plain = value instanceof Map || value instanceof Set ? [...value] : value;
      ancestors.push(...new Set([value, plain]));
      return plain;
    },
    indentation,
  );
}
