import { errorAt } from "../errors.ts";
import { parseLifecycle } from "../lifecycle.ts";
import { didYouMean } from "../suggest.ts";
import { Task, type TaskOptions } from "../task.ts";
import { UNKNOWN } from "../values/placeholder.ts";
import { tasksReferencedBy } from "../values/resolve.ts";
import { checkRenderer } from "./dispatch.ts";
import type { Expansion } from "./expand.ts";
import { Job } from "./job.ts";
import { describe, type Node, nodesFor } from "./node.ts";
import { sortByNeeds } from "./order.ts";
import { type Selection, whyUntouched } from "./selection.ts";
import type { Session } from "./session.ts";
import { resolveSpec } from "./spec.ts";
import { throwAll } from "./steps.ts";

const OPTIONS: readonly (keyof TaskOptions)[] = ["dependsOn", "after", "lifecycle", "renamedFrom", "timeout", "source"];

/** Checks every task and the graph between them. It gives the nodes, each after those it needs. */
export function buildGraph(expansions: readonly Expansion[], selection: Selection): Node[] {
  const errors: Error[] = [];
  const checking = (task: Task, check: () => void): void => {
    try {
      check();
    } catch (error) {
      errors.push(errorAt(describe(task), error));
    }
  };

  for (const { session, tasks, sourceOf } of expansions) {
    for (const task of tasks) checking(task, () => addNode(session, task, sourceOf.get(task.original), selection));
  }
  throwAll(errors);

  const nodes = expansions.flatMap(({ session }) => [...session.nodes.values()]);
  for (const { session } of expansions) {
    const { ctx } = new Job(session);
    for (const node of session.nodes.values()) checking(node.task, () => link(node, ctx));
  }
  throwAll(errors);

  const sorted = sortByNeeds(
    nodes,
    ({ needs }) => needs,
    (path) => {
      throw new Error(`dependency cycle: ${path.map(({ task }) => describe(task)).join(" → ")}`);
    },
  );
  for (const node of sorted.toReversed()) {
    if (node.lifecycle === "Ignore" || (node.leftOutBy && !node.read)) continue;
    for (const used of node.uses) used.read = used.leftOutBy !== undefined;
  }
  return sorted;
}

function addNode(session: Session, task: Task, source: object | undefined, selection: Selection): void {
  const twin = session.tasks.get(task.key);
  if (twin)
    throw new Error(
      `declared twice in ${session.name}${twin.options.source ? `, first at ${twin.options.source}` : ""}`,
    );
  session.tasks.set(task.key, task);
  checkOptions(task);

  const treatment = selection.treat(session, task, parseLifecycle(task.options.lifecycle ?? "Sync"));
  const read = session.run.inspecting === "outputs" && !treatment.leftOutBy && task.definition.outputs !== undefined;
  const leftOutBy = session.run.inspecting ? "an inspection" : treatment.leftOutBy;
  const spec = resolveSpec(task, () => UNKNOWN, session.run.journal.secrets);
  const node: Node = { session, task, spec, ...treatment, leftOutBy, needs: [], requires: [], uses: [], read };
  if (session.run.operation === "apply" && !whyUntouched(node)) checkRenderer(node);

  session.nodes.set(task.key, node);
  session.types.set(task.type, task.definition);
  for (const member of source ? [task.original, source] : [task.original]) {
    if (!session.nodesOf.get(member)?.push(node)) session.nodesOf.set(member, [node]);
  }
}

function checkOptions({ options, definition, type }: Task): void {
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name as keyof TaskOptions));
  if (stray) throw new Error(`unknown option "${stray}". A task has: ${OPTIONS.join(", ")}`);
  if (!Array.isArray(options.dependsOn ?? [])) throw new Error("dependsOn must be a list");
  if (!Array.isArray(options.after ?? [])) throw new Error("after must be a list");
  if (!((options.timeout ?? 1) > 0)) throw new Error("timeout must be a number of milliseconds above zero");
  if (options.renamedFrom !== undefined && !definition.rename) throw new Error(`${type} does not support renamedFrom`);
}

function link(node: Node, ctx: Job["ctx"]): void {
  const { session, task, spec } = node;
  const { dependsOn = [], after = [], renamedFrom } = task.options;
  if (renamedFrom !== undefined) {
    const former = `${task.type}/${renamedFrom}`;
    const rival = session.renamed.get(former);
    if (session.nodes.has(former)) throw new Error(`is renamed from ${former}, which is still declared`);
    if (rival) throw new Error(`is renamed from ${former}, and so is ${rival.task.key}`);
    session.renamed.set(former, node);
  }

  if (spec.unknownAt.length > 0)
    for (const used of tasksReferencedBy(task.spec)) node.uses.push(...required(session, used));
  const inferred = session.leftOutBy ? [] : (task.definition.follows?.(ctx, spec.desired) ?? []);
  const needs = new Set([
    ...node.uses,
    ...dependsOn.flatMap((wanted) => required(session, wanted)),
    ...inferred.flatMap((key) => (key === task.key ? [] : (session.nodes.get(key) ?? []))),
  ]);
  for (const need of needs) node.requires.push(need);
  for (const wanted of after) for (const need of required(session, wanted)) needs.add(need);
  for (const need of needs) node.needs.push(need);
}

function required(from: Session, wanted: NonNullable<TaskOptions["dependsOn"]>[number]): Node[] {
  const nodes = nodesFor(from, wanted);
  if (typeof wanted !== "string" && !(wanted instanceof Task)) {
    // A source may expand to nothing, or sit unexpanded in a context that is left out.
    if (nodes.length > 0 || from.run.sessions.some(({ declared }) => declared.members.includes(wanted))) return nodes;
    throw new Error("depends on something that is not a task, a key or a task source of this config");
  }
  const key = typeof wanted === "string" ? wanted : wanted.key;
  if (nodes.length === 0) {
    const hint = typeof wanted === "string" ? didYouMean(key, from.nodes.keys()) : "";
    throw new Error(`needs ${key}, which is in no context of this config${hint}`);
  }
  if (nodes.length > 1)
    throw new Error(`needs ${key}, which is in ${nodes.map(({ session }) => session.name).join(" and ")}`);
  return nodes;
}
