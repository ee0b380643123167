import { Blocked, type Context, defineService, type Outcome, type Task, TryAgainLater } from "@taskwright/core";

const tasksByKey = defineService("tasks of every context", () => new Map<string, Task | undefined>());

/**
 * How a task of another context ended, if the config declares it. Until it has, the caller starts again. This orders a
 * task that reads the config base after the one that writes there, also without a reference between them.
 */
export function settled(ctx: Context<unknown>, key: string): Outcome | undefined {
  const known = ctx.resolve(tasksByKey);
  if (!known.has(key))
    known.set(
      key,
      ctx.allTasks.find((task) => task.key === key),
    );
  const task = known.get(key);
  const outcome = task && ctx.outcome(task);
  if (task && !outcome) throw new TryAgainLater(`waits for ${key}`);
  if (outcome?.status === "failed") throw new Blocked(`waits for ${key}, which failed`);
  if (outcome?.status === "blocked") throw new Blocked(`waits for ${key}, which is blocked`);
  return outcome;
}
