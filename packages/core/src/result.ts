import type { Outcome, RunEvent, Summary, Warning } from "./events.ts";
import type { Task } from "./task.ts";

export interface RunResult {
  /** Nothing failed or was blocked, and the run was not cancelled. */
  readonly ok: boolean;
  /** Something was created, updated or deleted; in a dry run, something would be. */
  readonly changed: boolean;
  readonly cancelled: boolean;
  readonly dryRun: boolean;
  readonly summary: Summary;
  /** One for each task and each deletion, in the order they ended. */
  readonly outcomes: readonly Outcome[];
  readonly warnings: readonly Warning[];
  /** Failures of the run as a whole, such as a bad spec, a cycle or an unreachable cluster. */
  readonly errors: readonly Error[];
  /** A task's outcome. A string is a key, or `CONTEXT:key`. */
  outcome(task: Task | string): Outcome | undefined;
  /** The outputs of a task that are known. One that holds a secret is a `Secret` object, whatever its declared type. */
  outputs<Outputs = Record<string, unknown>>(task: Task<never, Outputs> | string): Partial<Outputs>;
}

/** Await it for the result, or iterate over it for the events. It never rejects: look at the result's `ok`. */
export interface Run extends Promise<RunResult>, AsyncIterable<RunEvent> {}
