import { Blocked, Cancelled, Skip } from "../errors.ts";
import type { Outcome, Status } from "../events.ts";
import { allowsWrites } from "../lifecycle.ts";
import type { Task } from "../task.ts";
import { Job } from "./job.ts";
import { maskLeaves } from "./mask.ts";
import { type Node, nodesFor } from "./node.ts";
import { visitInOrder } from "./order.ts";
import { Reconciliation } from "./reconcile.ts";
import { Replacements } from "./replace.ts";
import { resolveSpec } from "./spec.ts";
import type { RunState } from "./state.ts";
import { isFailure, type Verdict, verdictOn } from "./verdict.ts";

const DONE: Readonly<Record<string, Status>> = { create: "created", update: "updated", replace: "updated" };

/** Runs every task, each as soon as its own dependencies have ended. */
export async function applyTasks(run: RunState): Promise<void> {
  const replacements = new Replacements();
  const runAll = (): Promise<void> =>
    visitInOrder(
      run.nodes,
      ({ needs }) => needs,
      (node) => applyTask(node, replacements),
    );

  if (!run.dryRun && run.nodes.some(({ mayReplace }) => mayReplace)) {
    run.journal.muted = true;
    await runAll();
    run.journal.muted = false;
    replacements.obstacle = run.nodes.find(({ failure }) => failure)?.failure;
    for (const session of run.sessions) session.outcomes.clear();
  }
  await runAll();
}

async function applyTask(node: Node, replacements: Replacements): Promise<void> {
  const { session, task } = node;
  const { secrets } = session.run.journal;
  const subject = { context: session.name, key: task.key };
  const job = new Job(session, { subject, timeout: task.options.timeout });
  const upstream = node.requires.find(({ failure }) => failure)?.failure;
  let work: Reconciliation | undefined;
  let recalled: Node["outputs"];
  let verdict: Verdict;

  try {
    if (node.lifecycle === "Ignore") throw new Skip("its lifecycle is Ignore");
    const { recall } = session.declared.definition;
    if (node.read && recall) recalled = await new Job(session, { subject }).run((ctx) => recall(ctx, task));
    if (node.leftOutBy && (recalled || !node.read)) throw new Skip(`left out by ${node.leftOutBy}`);
    if (upstream) throw new Blocked(`waits for ${upstream.task.key}, which ${failureOf(upstream)}`);
    if (session.run.stopped) throw new Cancelled("the run was stopped");

    const spec =
      node.uses.length === 0 ? node.spec : resolveSpec(task, (used, name) => outputOf(node, used, name), secrets);
    const reconciliation = new Reconciliation(node, spec, job, replacements);
    work = reconciliation;
    await job.run((ctx) => reconciliation.attempt(ctx));
    verdict = { status: DONE[work.plan?.action ?? ""] ?? "unchanged" };
  } catch (error) {
    verdict = verdictOn(error, node.lifecycle, job);
    // The write itself went through, and only the wait after it was cut short.
    if (work?.rendered && error instanceof Cancelled) verdict = { status: DONE[work.plan?.action ?? ""] ?? "skipped" };
  }

  const retired = replacements.retiredPlan(node) !== undefined;
  if (retired && !work?.rendered)
    verdict = { ...verdict, reason: `deleted to be replaced, and not created again: ${verdict.reason}` };
  if (node.mayReplace && !isFailure(verdict) && work?.plan?.action !== "replace") {
    job.ctx.warn("not replaced, since no immutable field has changed");
  }

  node.failure = upstream ?? (isFailure(verdict) ? node : undefined);
  node.outputs = isFailure(verdict) ? undefined : (recalled ?? work?.outputs);
  node.staleParts = verdict.status === "skipped" ? undefined : work?.staleParts;
  // Under a read-only lifecycle, the changes say what differs, and no action is called for.
  const action = allowsWrites(node.lifecycle) ? work?.plan?.action : undefined;
  const outputs = node.outputs && task.definition.outputs && (maskLeaves(node.outputs, secrets) as Outcome["outputs"]);
  session.end({
    ...subject,
    ...verdict,
    ...(action && { action }),
    changes: action || work?.plan?.actual ? (work?.changes ?? []) : [],
    written: job.written || retired,
    ...(outputs && { outputs }),
    ...(task.options.source && { source: task.options.source }),
  });
}

function outputOf(consumer: Node, task: Task, output: string): unknown {
  const producer = nodesFor(consumer.session, task)[0];
  const value = producer?.outputs?.[output];
  if (value !== undefined) return value;
  const why = producer?.outputs
    ? "has no value"
    : `is not available: ${producer?.session.outcomes.get(producer.task.key)?.reason}`;
  throw new Blocked(`needs the output ${output} of ${producer?.task.key ?? task.key}, which ${why}`);
}

function failureOf({ session, task }: Node): string {
  return session.outcomes.get(task.key)?.status === "blocked" ? "is blocked" : "failed";
}
