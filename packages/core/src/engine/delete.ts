import type { Context } from "../context.ts";
import type { OwnedThing } from "../define-context.ts";
import { Skip } from "../errors.ts";
import type { Outcome, Subject } from "../events.ts";
import type { Lifecycle } from "../lifecycle.ts";
import type { StalePart } from "../task-definition.ts";
import { Job } from "./job.ts";
import type { Node } from "./node.ts";
import { listAgain } from "./owned.ts";
import { find, observe } from "./plan.ts";
import type { Session } from "./session.ts";
import { type Verdict, verdictOn } from "./verdict.ts";

const NO_SECRETS = { isSecret: () => false, secretAt: [], holdsSecret: () => false };

const DEFERRED: Verdict = { status: "skipped", reason: "no longer declared; --prune deletes it", deferred: true };

/** Whether this run deletes an undeclared thing, or only lists it. */
export function isDue({ setup }: Session, { immediate = false }: OwnedThing): boolean {
  return immediate || setup.deletionMode === "all";
}

/** Deletes an inline part of a task, unless there is a `refusal` to report. */
export function deletePart(node: Node, stale: StalePart, refusal: Verdict | undefined): Promise<Outcome> {
  const { session, task, lifecycle } = node;
  const due = !stale.deferred || session.setup.deletionMode === "all";
  return runDeletion(
    session,
    { key: task.key, part: session.run.journal.secrets.redact(stale.part) },
    lifecycle,
    due ? refusal : DEFERRED,
    async (ctx, job) => {
      if (!ctx.dryRun) await job.write(() => stale.delete(ctx));
      return { status: "deleted" };
    },
  );
}

/** Deletes something that is marked as ours, unless there is a `refusal` to report. */
export function deleteThing(
  session: Session,
  thing: OwnedThing,
  lifecycle: Lifecycle,
  refusal: Verdict | undefined,
): Promise<Outcome> {
  const { type, name } = thing;
  const key = `${type}/${name}`;
  const due = isDue(session, thing);
  const spec = { ...thing.spec };
  // What was recorded says where our thing is. The config may since have moved on to someone else's.
  const declared = thing.spec ? undefined : session.nodes.get(key)?.spec.desired;
  const desired = declared ?? { name, key, spec, known: spec, planned: spec, ...NO_SECRETS };

  return runDeletion(session, { key }, lifecycle, refusal && !due ? DEFERRED : refusal, async (ctx, job) => {
    const definition = session.typeNamed(type);
    if (!definition) {
      const reason = `kept, since its type is unknown here. Add ${type} to the context's types option`;
      ctx.warn(reason);
      throw new Skip(reason);
    }
    const listed = thing.state && ctx.attempt > 1 ? await listAgain(session, ctx, thing) : thing.state;
    const actual = thing.state ? observe(ctx, definition, "owned", listed) : await find(ctx, definition, desired);
    if (!actual) return job.written ? { status: "deleted" } : { status: "unchanged", reason: "already gone" };
    if (!definition.delete) throw new Skip(`kept, since ${type} never deletes`);
    if (!due) return DEFERRED;

    const doomed = { name, key, known: session.nodes.get(key)?.spec.desired.known ?? spec, actual };
    await definition.checkDelete?.(ctx, doomed);
    if (!ctx.dryRun) await job.write(() => definition.delete?.(ctx, doomed));
    return { status: "deleted" };
  });
}

async function runDeletion(
  session: Session,
  what: Omit<Subject, "context">,
  lifecycle: Lifecycle,
  refusal: Verdict | undefined,
  step: (ctx: Context<object>, job: Job) => Promise<Verdict>,
): Promise<Outcome> {
  const subject = { context: session.name, ...what };
  const timeout = session.nodes.get(what.key)?.task.options.timeout;
  const job = new Job(session, { subject, timeout: session.owned.get(what.key)?.timeout ?? timeout });
  const verdict =
    refusal ?? (await job.run((ctx) => step(ctx, job)).catch((error) => verdictOn(error, lifecycle, job)));
  return session.end({ ...subject, ...verdict, action: "delete", changes: [], written: job.written });
}
