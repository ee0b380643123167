import { isUtf8 } from "node:buffer";
import { inspect } from "node:util";
import { Placeholder } from "@taskwright/core";
import { count } from "../output/words.ts";

/** A string, or bytes that are one. */
export function asText(value: unknown): string | undefined {
  if (value instanceof Uint8Array && isUtf8(value) && !value.includes(0)) return Buffer.from(value).toString();
  return typeof value === "string" ? value : undefined;
}

/** The value on one line, unless it is text of several lines or has parts. */
export function inline(value: unknown): string | undefined {
  const text = asText(value);
  if (text !== undefined) return text.includes("\n") ? undefined : JSON.stringify(text);
  if (value instanceof Placeholder || typeof value === "bigint") return String(value);
  if (value instanceof Uint8Array) {
    const digest = process.getBuiltinModule("node:crypto").hash("sha256", value);
    return `(${count(value.length, "byte")}, sha256 ${digest.slice(0, 12)})`;
  }
  if (Array.isArray(value)) return value.length === 0 ? "[]" : undefined;
  if (isPlain(value)) return Object.values(value).every((item) => item === undefined) ? "{}" : undefined;
  return inspect(value, { breakLength: Infinity, compact: true, depth: null });
}

/** Any value as an outline in the manner of YAML. Sorted keys let two outlines be compared. */
export function outline(value: unknown, sorted: boolean): string[] {
  const line = inline(value);
  if (line !== undefined) return [line];

  const text = asText(value);
  if (text !== undefined) return [text.endsWith("\n") ? "|" : "|-", ...text.replace(/\n$/, "").split("\n")];
  if (Array.isArray(value)) {
    return value.flatMap((item) => outline(item, sorted).map((each, index) => (index === 0 ? "- " : "  ") + each));
  }

  const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
  if (sorted) entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, item]) => {
    const label = /^[\w./-]+$/.test(key) ? key : JSON.stringify(key);
    const lines = outline(item, sorted);
    const head = inline(item) === undefined && asText(item) === undefined ? `${label}:` : `${label}: ${lines.shift()}`;
    return [head, ...lines.map((each) => each && `  ${each}`)];
  });
}

function isPlain(value: unknown): value is object {
  return typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}
