import { inspect } from "node:util";
import type { Context } from "../context.ts";
import { type Change, diffFields } from "../diff.ts";
import { Skip, TryAgainLater, unlessUnknown } from "../errors.ts";
import type { StalePart } from "../task-definition.ts";
import { formatPath } from "../values/tree.ts";
import { namedRenderer, rendererFor } from "./dispatch.ts";
import type { Job } from "./job.ts";
import { maskChange } from "./mask.ts";
import type { Node } from "./node.ts";
import { observedOutputs, predictedOutputs } from "./outputs.ts";
import { changedTask, compare, find, observe, type Plan, planTask, type State } from "./plan.ts";
import type { Replacements } from "./replace.ts";
import { whyUntouched } from "./selection.ts";
import type { ResolvedSpec } from "./spec.ts";

/** Stands in a dry run for stale parts that depend on an unknown value, so that the plan does not hide them. */
const UNKNOWN_PARTS: StalePart = { part: "any part that is no longer declared (known after apply)", delete: () => {} };

/** Brings one task in line with its spec. It remembers across attempts what was needed and what is done. */
export class Reconciliation {
  /** The first plan that led to a write, since a retry after a half-finished write finds less to do. */
  plan: Plan | undefined;
  /** The plan's changes, as they may be reported. */
  changes: readonly Change[] = [];
  outputs: State | undefined;
  staleParts: readonly StalePart[] | undefined;
  /** The renderer has finished, and never runs again. */
  rendered = false;

  readonly #node: Node;
  readonly #spec: ResolvedSpec;
  readonly #job: Job;
  readonly #replacements: Replacements;

  constructor(node: Node, spec: ResolvedSpec, job: Job, replacements: Replacements) {
    this.#node = node;
    this.#spec = spec;
    this.#job = job;
    this.#replacements = replacements;
  }

  async attempt(ctx: Context<object>): Promise<void> {
    const node = this.#node;
    const { definition } = node.task;
    const mayWrite = !whyUntouched(node);
    if (mayWrite && !ctx.target.live && namedRenderer(definition, ctx.target)) return this.#describe(ctx);
    if (this.rendered) return this.#finish(ctx, undefined);

    const plan = await planTask(ctx, node, this.#spec);
    const { action, actual, changes } = plan;
    if (!this.#job.written) this.#adopt(this.#replacements.retiredPlan(node) ?? plan);
    this.outputs = actual && observedOutputs(node, this.#spec, actual);
    if (node.leftOutBy) throw new Skip(`left out by ${node.leftOutBy}${actual ? "" : ", and does not exist"}`);
    if (!action && !mayWrite) return this.#finish(ctx, actual);
    if (!mayWrite) return this.#refuse(ctx, plan);

    if (action === "replace" && !node.mayReplace) throw new Error(this.#immutableMessage());
    if (action === "replace") await this.#replacements.check(ctx, node, this.#spec, actual as State, plan);
    const kept = action === "replace" ? undefined : actual;
    const needed = action === "replace" ? await compare(ctx, definition, this.#spec, undefined) : changes;
    const { checkChanges, findDeletions } = definition;
    if (action && checkChanges)
      await unlessUnknown(
        () => checkChanges(ctx, changedTask(this.#spec, kept, needed)),
        () => {},
      );
    if (kept && findDeletions && ctx.deletionMode !== "ignore" && this.plan?.actual) {
      this.staleParts = await unlessUnknown(
        () => findDeletions(ctx, { ...this.#spec.desired, actual: kept }),
        () => [UNKNOWN_PARTS],
      );
    }

    if (!action) return this.#finish(ctx, actual);
    if (ctx.dryRun) this.outputs = predictedOutputs(node, this.#spec, kept, needed);
    else await this.#finish(ctx, await this.#write(ctx, { ...plan, actual: kept, changes: needed }));
  }

  #adopt(plan: Plan): Plan {
    const { secrets } = this.#node.session.run.journal;
    this.changes = plan.changes.map((change) => maskChange(change, this.#spec.desired.secretAt, secrets));
    this.plan = plan;
    return plan;
  }

  async #write(ctx: Context<object>, { action, actual, changes, renamedFrom }: Plan): Promise<State | undefined> {
    const { definition } = this.#node.task;
    const { desired } = this.#spec;
    this.outputs = undefined;
    if (action === "replace") await this.#replacements.retire(this.#job, this.#node);
    if (actual && renamedFrom !== undefined) {
      await this.#job.write(() => definition.rename?.(ctx, { ...desired, actual }, renamedFrom));
      changes = changes.slice(1);
    }
    const render = actual && changes.length === 0 ? undefined : rendererFor(definition, ctx.target);
    const state = render && (await this.#job.write(() => render(ctx, changedTask(this.#spec, actual, changes))));
    this.rendered = true;
    // A one-line renderer may return a count or a flag, so only an object is taken for the new state.
    return typeof state === "object" && !Array.isArray(state) ? observe(ctx, definition, "render", state) : undefined;
  }

  /** Waits until the thing is usable, and reads its outputs. */
  async #finish(ctx: Context<object>, found: State | undefined): Promise<void> {
    const { definition } = this.#node.task;
    const { desired } = this.#spec;
    if (!definition.outputs && !definition.ready) return;
    this.#job.checkWanted();

    let actual = found ?? (await find(ctx, definition, desired));
    if (!actual) throw new TryAgainLater("it was written, but find does not see it yet");
    if (definition.ready && !ctx.dryRun) {
      actual = observe(ctx, definition, "ready", await definition.ready(ctx, { ...desired, actual })) ?? actual;
    }
    this.outputs = observedOutputs(this.#node, this.#spec, actual);
  }

  /** On a target that is not live, every task is a creation. */
  async #describe(ctx: Context<object>): Promise<void> {
    const { task, session } = this.#node;
    const creation = ({ desired }: ResolvedSpec): Plan => ({
      action: "create",
      actual: undefined,
      changes: diffFields(task.definition.spec, desired.planned, undefined),
    });
    // What the target puts in place of an output is for its renderers, and no reader's business.
    this.#adopt(creation(this.#node.spec));
    const state = await this.#write(ctx, creation(this.#spec));
    const { target } = ctx;
    if (!target.output) this.outputs = state && observedOutputs(this.#node, this.#spec, state);
    else {
      const names = Object.keys(task.definition.outputs ?? {});
      this.outputs = Object.fromEntries(
        names.map((name) => [name, target.output?.(ctx.resolve(target), task, name, session.name)]),
      );
    }
  }

  /** A read-only lifecycle has found something missing or different. */
  #refuse(ctx: Context<object>, { actual }: Plan): never {
    const { lifecycle } = this.#node;
    const fields = this.changes.map(({ path }) => formatPath(path)).join(", ");
    const message = `${actual ? `differs in ${fields}` : "does not exist"}, and its lifecycle is ${lifecycle}`;
    if (lifecycle === "ExistsAndValidates") throw new Error(message);
    ctx.warn(message);
    throw new Skip(message);
  }

  #immutableMessage(): string {
    const show = (value: unknown): string =>
      value === undefined ? "nothing" : inspect(value, { breakLength: Infinity, maxStringLength: 200, compact: true });
    const fields = this.changes
      .filter(({ immutable }) => immutable)
      .map(({ path, before, after }) => `${formatPath(path)} cannot change from ${show(before)} to ${show(after)}`);
    return `${fields.join("; ")}. To delete it and create it again, pass --replace ${this.#node.task.key}`;
  }
}
