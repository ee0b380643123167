import { inspect } from "node:util";
import type { Context } from "../context.ts";
import { Task, type TaskSource } from "../task.ts";
import { tasksReferencedBy } from "../values/resolve.ts";
import type { Session } from "./session.ts";
import { runStep, settleAll, throwAll } from "./steps.ts";

/** A context's final tasks, and the source that each came from. */
export interface Expansion {
  readonly session: Session;
  readonly tasks: readonly Task[];
  readonly sourceOf: ReadonlyMap<object, TaskSource>;
}

/**
 * Expands task sources and lets each context prepare. A context that is left out, and whose outputs nothing needs,
 * is not touched: its files and its server may be out of reach.
 */
export async function expand(sessions: readonly Session[]): Promise<Expansion[]> {
  throwAll(sessions.flatMap(strayMembers));
  const expansions = new Map<Session, Expansion>();
  for (let next = sessions.filter(({ leftOutBy }) => !leftOutBy); next.length > 0; ) {
    const done = await settleAll(next.map((session) => runStep(session, (ctx) => expandOne(session, ctx))));
    for (const expansion of done) expansions.set(expansion.session, expansion);
    if (expansions.size === sessions.length) break;

    const used = done.flatMap(({ tasks }) => tasks.flatMap(({ spec }) => [...tasksReferencedBy(spec)]));
    const originals = new Set(used.map(({ original }) => original));
    next = sessions.filter(
      (each) => !expansions.has(each) && plainTasks(each).some(({ original }) => originals.has(original)),
    );
  }
  return sessions.map(
    (session) => expansions.get(session) ?? { session, tasks: plainTasks(session), sourceOf: new Map() },
  );
}

async function expandOne(session: Session, ctx: Context<object>): Promise<Expansion> {
  const { members, definition } = session.declared;
  const sourceOf = new Map<object, TaskSource>();
  const sources = members.filter((member): member is TaskSource => !(member instanceof Task));
  const expanded = new Map(
    await settleAll(sources.map(async (source) => [source, await source.expand(ctx as Context<never>)] as const)),
  );
  for (const [source, tasks] of expanded) for (const task of tasks) sourceOf.set(task.original, source);

  const tasks = members.flatMap((member) => (member instanceof Task ? member : (expanded.get(member) ?? [])));
  return { session, sourceOf, tasks: (await definition.prepare?.(ctx, tasks as Task<object>[])) ?? tasks };
}

function plainTasks({ declared }: Session): Task[] {
  return declared.members.filter((member) => member instanceof Task);
}

function strayMembers({ name, declared }: Session): Error[] {
  return [...declared.members].flatMap((member, index) => {
    if (member instanceof Task || typeof member?.expand === "function") return [];
    const what = Array.isArray(member) ? "a list, which needs ... in front of it" : inspect(member, { depth: -1 });
    return new Error(`${name}: item ${index + 1} of its tasks is not a task but ${what}`);
  });
}
