import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { NotKnownYet } from "../errors.ts";
import type { Task } from "../task.ts";
import type { Desired } from "../task-definition.ts";
import { type Lookup, resolve } from "../values/resolve.ts";
import type { Secrets } from "../values/secrets.ts";
import { formatPath, isRecord, type Path, startsWith } from "../values/tree.ts";
import { maskLeaves } from "./mask.ts";

export interface ResolvedSpec {
  readonly desired: Desired<Record<string, unknown>>;
  readonly unknownAt: readonly Path[];
}

/** Resolves a task's references and validates all of its spec that is known. */
export function resolveSpec(task: Task, lookup: Lookup, secrets: Secrets): ResolvedSpec {
  const { spec: fields, checkSpec } = task.definition;
  const { value: given, unknownAt, secretAt } = resolve(task.spec, lookup, secrets);
  if (!isRecord(given)) throw new Error("its spec must be an object of fields");

  const problems = Object.keys(given)
    .filter((name) => !Object.hasOwn(fields, name))
    .map((name) => `unknown field "${name}". ${task.type} has: ${Object.keys(fields).join(", ") || "no fields"}`);
  const known: Record<string, unknown> = {};
  const pending: string[] = [];

  for (const [name, schema] of Object.entries(fields)) {
    const declaredSecret = schema.rules?.secret;
    if (declaredSecret) {
      secrets.add(given[name]);
      secretAt.push([name]);
    }
    const unknown = unknownAt.filter((path) => path[0] === name);
    if (unknown.length > 0) pending.push(name);
    if (unknown[0]?.length === 1) continue;

    const result = schema["~standard"].validate(given[name]);
    if (result instanceof Promise) throw new Error(`the schema of ${name} is asynchronous, which a spec's cannot be`);
    for (const issue of result.issues ?? []) {
      const path = [name, ...(issue.path ?? []).map((step) => (typeof step === "object" ? step.key : step))] as Path;
      if (unknown.some((place) => mayComeFrom(issue, path, place))) continue;
      problems.push(given[name] === undefined ? `${name} is required` : `${formatPath(path)}: ${issue.message}`);
    }
    if (result.issues || result.value === undefined || unknown.length > 0) continue;
    known[name] = result.value;
    if (declaredSecret) secrets.add(result.value);
  }
  if (problems.length > 0) throw new Error(problems.join("; "));

  const holdsSecret = (value: unknown): boolean => maskLeaves(value, secrets) !== value;
  const isSecret = (name: string): boolean => secretAt.some((path) => path[0] === name) || holdsSecret(known[name]);
  const desired = {
    name: task.name,
    key: task.key,
    known,
    spec: known,
    planned: known,
    isSecret,
    secretAt,
    holdsSecret,
  };
  if (pending.length > 0) {
    desired.planned = { ...known, ...Object.fromEntries(pending.map((name) => [name, given[name]])) };
    desired.spec = { ...known };
    for (const name of pending)
      Object.defineProperty(desired.spec, name, { enumerable: true, get: () => notKnown(name) });
  }
  try {
    checkSpec?.(desired);
  } catch (error) {
    if (!(error instanceof NotKnownYet)) throw error;
  }
  return { desired, unknownAt };
}

export function notKnown(name: string): never {
  throw new NotKnownYet(`${name} is known only after apply`);
}

/** Whether an issue could be the schema objecting to an unknown value, at that place or in a union around it. */
function mayComeFrom(issue: Schema.Issue, path: Path, unknownPlace: Path): boolean {
  if (startsWith(path, unknownPlace)) return true;
  return startsWith(unknownPlace, path) && !("code" in issue && issue.code === "unrecognized_keys");
}
