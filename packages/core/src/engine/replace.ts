import type { Context } from "../context.ts";
import { Blocked, errorAt, Skip, TryAgainLater, toError } from "../errors.ts";
import type { Doomed } from "../task-definition.ts";
import type { Job } from "./job.ts";
import { JobContext } from "./job-context.ts";
import type { Node } from "./node.ts";
import type { Plan, State } from "./plan.ts";
import type { ResolvedSpec } from "./spec.ts";

interface Replacement {
  readonly doomed: Doomed<State, State>;
  /** The plan that proved it necessary. */
  plan?: Plan | undefined;
  deletion?: Promise<void> | undefined;
  deleted?: boolean;
}

/**
 * The tasks that a run deletes and creates again. A live run learns them by rehearsing, so that nothing is deleted for
 * a plan that cannot be carried through, and so that a replaced task's replaced dependents can be deleted before it.
 */
export class Replacements {
  readonly #planned = new Map<Node, Replacement>();
  /** A task that failed in the rehearsal. */
  obstacle: Node | undefined;

  /** Throws unless the thing may be deleted. */
  async check(ctx: Context<object>, node: Node, { desired }: ResolvedSpec, actual: State, plan: Plan): Promise<void> {
    const { definition, type, key, options } = node.task;
    const { owned } = node.session;
    if (!definition.delete) throw new Error(`cannot be replaced, since ${type} cannot delete`);
    if (!owned.has(key) && !(plan.renamedFrom !== undefined && owned.has(`${type}/${options.renamedFrom}`))) {
      throw new Error("cannot be replaced, since it is not marked as ours");
    }
    const name = plan.renamedFrom ?? desired.name;
    const doomed = { name, key: `${type}/${name}`, known: desired.known, actual };
    try {
      await definition.checkDelete?.(ctx, doomed);
    } catch (error) {
      throw error instanceof Skip ? errorAt("cannot be replaced", error) : error;
    }

    const known = this.#planned.get(node);
    if (!ctx.dryRun && this.obstacle) throw new Blocked(`not replaced, since ${this.obstacle.task.key} would fail`);
    if (!known?.deletion) this.#planned.set(node, { doomed, plan });
    else if (known.deleted) throw new TryAgainLater("it was deleted, but find still sees it");
  }

  /** The plan of a task that is already deleted, and that a fresh look would take for a plain creation. */
  retiredPlan(node: Node): Plan | undefined {
    const replacement = this.#planned.get(node);
    return replacement?.deleted ? replacement.plan : undefined;
  }

  /** Deletes a task's thing, after those of the replaced tasks that use its outputs. */
  async retire(job: Job, root: Node): Promise<void> {
    // Once something is deleted, the way back to a working system is forward.
    const hasBegun = [...this.#planned.values()].some(({ deletion }) => deletion);
    if (!hasBegun && !root.session.run.journal.clean) throw new Blocked("not replaced, since something else failed");

    const affected = new Set([root]);
    for (const node of root.session.run.nodes) if (node.uses.some((used) => affected.has(used))) affected.add(node);

    for (const node of [...affected].reverse()) {
      const replacement = this.#planned.get(node);
      if (!replacement) continue;
      if (replacement.deleted) continue;
      if (replacement.deletion) {
        await job.wait(`the deletion of ${node.task.key}`, replacement.deletion);
        continue;
      }
      const ctx = new JobContext(job, node.session);
      replacement.deletion = job
        .write(() => node.task.definition.delete?.(ctx, replacement.doomed))
        .then(
          () => {
            replacement.deleted = true;
          },
          (error) => {
            replacement.deletion = undefined;
            throw node === root || error instanceof TryAgainLater
              ? error
              : errorAt(`deleting ${node.task.key}`, toError(error));
          },
        );
      await replacement.deletion;
    }
  }
}
