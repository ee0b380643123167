import type { Context } from "../context.ts";
import { Cancelled, errorAt } from "../errors.ts";
import { Job, type JobOptions } from "./job.ts";
import type { Session } from "./session.ts";

/** Runs a run-wide step of a context, with a task's retries and deadline. Its errors name the context. */
export async function runStep<Value>(
  session: Session,
  step: (ctx: Context<object>, job: Job) => Value | Promise<Value>,
  options?: JobOptions,
): Promise<Value> {
  const job = new Job(session, options);
  try {
    return await job.run((ctx) => step(ctx, job));
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    throw new AggregateError(flatten(error).map((each) => errorAt(session.name, each)));
  }
}

/** Like `Promise.all`, but it lets everything end first, and throws all the errors. */
export async function settleAll<Value>(pending: readonly Promise<Value>[]): Promise<Value[]> {
  const results = await Promise.allSettled(pending);
  throwAll(results.flatMap((result) => (result.status === "rejected" ? [result.reason] : [])));
  return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}

export function throwAll(errors: readonly unknown[]): void {
  if (errors.length > 0) throw new AggregateError(errors);
}

/** An `AggregateError` without a message stands for each of its errors. */
export function flatten(thrown: unknown): unknown[] {
  return thrown instanceof AggregateError && !thrown.message ? thrown.errors.flatMap(flatten) : [thrown];
}
