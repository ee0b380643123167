import { inspect } from "node:util";
import type { Context } from "../context.ts";
import { type Change, diffFields } from "../diff.ts";
import { unlessUnknown } from "../errors.ts";
import type { Action } from "../events.ts";
import type { AnyDefinition, Changed, Desired } from "../task-definition.ts";
import { UNKNOWN } from "../values/placeholder.ts";
import type { Node } from "./node.ts";
import type { ResolvedSpec } from "./spec.ts";

export type State = Record<string, unknown>;

/** What one task needs. Dry runs and live runs make it the same way. */
export interface Plan {
  readonly action: Exclude<Action, "delete"> | undefined;
  readonly actual: State | undefined;
  readonly changes: readonly Change[];
  /** The old name under which it was found. */
  readonly renamedFrom?: string | undefined;
}

/** Finds what exists, and compares the spec with it. */
export async function planTask(ctx: Context<object>, node: Node, spec: ResolvedSpec): Promise<Plan> {
  const { definition, options, name, type } = node.task;
  // What `find` needs does not exist yet, so neither does the thing.
  const look = (desired: Desired<State>): Promise<State | undefined> =>
    unlessUnknown(
      () => find(ctx, definition, desired),
      () => undefined,
    );

  let actual = await look(spec.desired);
  let renamedFrom: string | undefined;
  if (!actual && options.renamedFrom !== undefined) {
    actual = await look({ ...spec.desired, name: options.renamedFrom, key: `${type}/${options.renamedFrom}` });
    if (actual) renamedFrom = options.renamedFrom;
  }
  if (node.leftOutBy) return { action: undefined, actual, changes: [] };

  const changes = await compare(ctx, definition, spec, actual);
  if (!actual) return { action: "create", actual, changes };
  const all =
    renamedFrom === undefined ? changes : [{ path: ["(name)"], before: renamedFrom, after: name }, ...changes];
  const action = changes.some(({ immutable }) => immutable) ? "replace" : all.length > 0 ? "update" : undefined;
  return { action, actual, changes: all, renamedFrom };
}

export async function find(
  ctx: Context<object>,
  definition: AnyDefinition,
  desired: Desired<State>,
): Promise<State | undefined> {
  return observe(ctx, definition, "find", await definition.find(ctx, desired));
}

export async function compare(
  ctx: Context<object>,
  { diff, spec: fields }: AnyDefinition,
  { desired, unknownAt }: ResolvedSpec,
  actual: State | undefined,
): Promise<readonly Change[]> {
  if (!diff) return diffFields(fields, desired.planned, actual);
  const changes = await unlessUnknown(
    () => diff(ctx, { ...desired, actual }),
    () => unknownAt.map((path) => ({ path, after: UNKNOWN })),
  );
  if (Array.isArray(changes) && changes.every((change) => Array.isArray(change?.path))) return changes;
  throw new TypeError("diff must return a list of changes, each with a path");
}

/** What renderers and `checkChanges` are given. */
export function changedTask(
  { desired }: ResolvedSpec,
  actual: State | undefined,
  changes: readonly Change[],
): Changed<State, State> {
  return {
    ...desired,
    actual,
    changes,
    changed: (...fields) => changes.some(({ path }) => fields.includes(path[0] as string)),
  };
}

/** Takes in a state that a step returned, and learns the secrets in it. */
export function observe(
  ctx: Context<object>,
  { spec }: AnyDefinition,
  step: string,
  state: unknown,
): State | undefined {
  if (state === undefined || state === null) return undefined;
  // `false` or an empty list, meant as "missing", must not pass for something found.
  if (typeof state !== "object" || Array.isArray(state)) {
    throw new TypeError(`${step} must return an object or undefined, not ${inspect(state, { depth: -1 })}`);
  }
  for (const [name, { rules }] of Object.entries(spec)) if (rules?.secret) ctx.conceal((state as State)[name]);
  return state as State;
}
