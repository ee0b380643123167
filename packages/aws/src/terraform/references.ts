import { type Desired, formatPath, type Path, Ref, type Task } from "@taskwright/core";
import { hasExpression } from "./expression.ts";
import type { Document, Module } from "./module.ts";

type Spec = Record<string, unknown>;

export function isBranch(value: unknown): value is Spec {
  return Array.isArray(value) || value?.constructor === Object;
}

/** Each reference in a value, and each that those are computed from. */
export function* referencesIn(value: unknown): Generator<Ref<unknown>> {
  if (isBranch(value)) for (const item of Object.values(value)) yield* referencesIn(item);
  if (!(value instanceof Ref)) return;
  yield value;
  if (value.origin.kind === "derived") yield* referencesIn(value.origin.inputs);
  if (value.origin.kind === "secret") yield* referencesIn(value.origin.reveal());
}

/** A task's spec as Terraform may see it: with a variable for each secret, and with no expression that was tampered with. */
export function expressSpec(document: Document, tf: Module, task: Task, desired: Desired<Spec>): Spec {
  const outputOf = ({ origin }: Ref<unknown>): unknown =>
    origin.kind === "output" ? document.outputs.get(origin.task.original)?.[origin.output] : undefined;
  const lateIn = (value: unknown): Ref<unknown> | undefined =>
    [...referencesIn(value)].find((ref) => hasExpression(JSON.stringify(outputOf(ref))));

  function checkComputations(field: string): void {
    for (const ref of referencesIn(task.spec[field])) {
      const late = ref.origin.kind !== "output" && !isTemplate(ref) ? lateIn(ref) : undefined;
      if (late?.origin.kind !== "output") continue;
      throw new Error(
        `${field} is computed from ${late.origin.task.key}.out.${late.origin.output}, which only Terraform will know. Use it as it is, or in text\`...\``,
      );
    }
  }

  /** Puts variables into a field that holds a secret. Whatever comes from outside Terraform may be that secret. */
  function conceal(written: unknown, value: unknown, path: Path, always: boolean): unknown {
    if (value === undefined || value === null) return value;
    if (written instanceof Ref && outputOf(written) !== undefined) return value;
    if (written instanceof Ref && isTemplate(written) && written.origin.kind === "derived") {
      const parts = (written.origin.inputs as unknown[]).map((part, index) =>
        part instanceof Ref ? conceal(part, outputOf(part) ?? "", [...path, index], always) : part,
      );
      return written.origin.compute(parts as never);
    }
    if (isBranch(value)) {
      const inner = (key: string | number): unknown =>
        conceal(
          isBranch(written) ? written[key] : undefined,
          value[key],
          [...path, key],
          always || written instanceof Ref,
        );
      return Array.isArray(value)
        ? value.map((_, index) => inner(index))
        : Object.fromEntries(Object.keys(value).map((key) => [key, inner(key)]));
    }
    if (!always && !(written instanceof Ref)) return value;
    if (typeof value !== "string")
      throw new Error(`${formatPath(path)} is secret, and only secret text can become a Terraform variable`);
    return tf.variable(path.join("_"));
  }

  for (const field of Object.keys(task.spec)) checkComputations(field);
  const spec = { ...desired.spec };
  for (const field of Object.keys(spec).filter(desired.isSecret)) {
    const written = task.spec[field];
    // With no reference in it, it is the plain text itself that is secret.
    const always =
      task.definition.spec[field]?.rules?.secret ||
      [...referencesIn(written)].every((ref) => isTemplate(ref) || outputOf(ref) !== undefined);
    spec[field] = conceal(written, spec[field], [field], always);
  }
  return spec;
}

function isTemplate({ origin }: Ref<unknown>): boolean {
  return origin.kind === "derived" && origin.template === true;
}
