import type { Path } from "@taskwright/core";
import { stringifyJson } from "./json.ts";

export interface Match {
  readonly path: Path;
  readonly value: unknown;
}

export type Query = (object: unknown) => Match[];

/** Compiles a JSONPath. The leading `$.` may be left out. */
export async function compilePath(text: string): Promise<Query> {
  const { jsonpath } = await import("json-p3");
  try {
    const query = jsonpath.compile(text.startsWith("$") ? text : /^[.[]/.test(text) ? `$${text}` : `$.${text}`);
    return (object) => query.query(object as never).nodes.map(({ location, value }) => ({ path: location, value }));
  } catch (error) {
    throw new Error(`${JSON.stringify(text)} is not a JSONPath: ${(error as Error).message}`);
  }
}

/** A value as it goes into a string: text as it is, and anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}
