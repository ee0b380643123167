import type { Task } from "../task.ts";
import { isUnknown, UNKNOWN } from "./placeholder.ts";
import { Ref } from "./ref.ts";
import type { Secrets } from "./secrets.ts";
import { forEachLeaf, mapLeaves, type Path } from "./tree.ts";

/** Gives one output of a task: a value, a secret or `UNKNOWN`. */
export type Lookup = (task: Task, output: string) => unknown;

export interface Resolution {
  readonly value: unknown;
  readonly unknownAt: Path[];
  readonly secretAt: Path[];
}

/** Replaces each reference by its value, and notes which places are unknown or secret. */
export function resolve(input: unknown, lookup: Lookup, secrets: Secrets): Resolution {
  const unknownAt: Path[] = [];
  const secretAt: Path[] = [];

  const value = mapLeaves(input, (leaf, path) => {
    if (isUnknown(leaf)) unknownAt.push([...path]);
    if (!(leaf instanceof Ref)) return leaf;

    const { origin } = leaf;
    const source =
      origin.kind === "output"
        ? lookup(origin.task, origin.output)
        : origin.kind === "secret"
          ? origin.reveal()
          : origin.inputs;
    let inner = resolve(source, lookup, secrets);
    let isSecret = origin.kind === "secret" || inner.secretAt.length > 0;
    if (origin.kind === "derived" && inner.unknownAt.length === 0) {
      inner = resolve(origin.compute(inner.value as never), lookup, secrets);
      isSecret ||= inner.secretAt.length > 0;
    }

    if (isSecret) secretAt.push([...path]);
    if (inner.unknownAt.length > 0) {
      unknownAt.push([...path]);
      return UNKNOWN;
    }
    if (isSecret) secrets.add(inner.value);
    return inner.value;
  });

  return { value, unknownAt, secretAt };
}

/** The tasks whose outputs a value uses. */
export function tasksReferencedBy(input: unknown, found: Set<Task> = new Set()): Set<Task> {
  forEachLeaf(input, (leaf) => {
    if (!(leaf instanceof Ref)) return;
    const { origin } = leaf;
    if (origin.kind === "output") found.add(origin.task);
    else tasksReferencedBy(origin.kind === "derived" ? origin.inputs : origin.reveal(), found);
  });
  return found;
}
