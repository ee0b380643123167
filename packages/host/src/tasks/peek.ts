import { Ref, type Task } from "@taskwright/core";
import { isPathType } from "../root/kinds.ts";

/** Stands for an unknown part of some text. No path holds it. */
const GAP = "\0";

/**
 * A value from a spec, as far as it can be told before any task has run. Paths that come from other host tasks are
 * known. Anything else that waits for an output is `undefined`.
 */
export function peek(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(peek);
  if (isPlain(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, peek(each)]));
  if (!(value instanceof Ref)) return value;
  const { origin } = value;
  if (origin.kind === "secret") return peek(origin.reveal());
  if (origin.kind === "output") return origin.output === "path" ? pathOf(origin.task) : undefined;
  if (!origin.template) return undefined;
  return origin.compute((peek(origin.inputs) as unknown[]).map((input) => input ?? GAP) as never);
}

/** Text from a spec, if all of it can be told before any task has run. */
export function peekText(value: unknown): string | undefined {
  const text = peek(value);
  return typeof text === "string" && !text.includes(GAP) ? text : undefined;
}

/** The output `path` of a host task. */
export function pathOf({ type, name, spec }: Task): string | undefined {
  return isPathType(type) ? name : type === "Archive" ? peekText(spec.into) : undefined;
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
