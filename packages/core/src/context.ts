import type { Outcome, Warning } from "./events.ts";
import type { Service } from "./service.ts";
import type { Target } from "./target.ts";
import type { Task } from "./task.ts";

/** Which deletions a run carries out: none, stale inline parts, or also whole things that are no longer declared. */
export type DeletionMode = "ignore" | "immediate" | "all";

/** What a context knows about its run. Service factories get this much. */
export interface Setup {
  /** The config's name. With the context's, it scopes ownership. */
  readonly configName: string;
  readonly contextName: string;
  /** The directory that relative paths start from. */
  readonly dir: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The directory for a target that writes files. */
  readonly out: string | undefined;
  readonly operation: "apply" | "destroy";
  readonly target: Target;
  /** Nothing may be written: this is a dry run, or the context is only read for its outputs. */
  readonly dryRun: boolean;
  readonly deletionMode: DeletionMode;
  /** Reports something that does not fail the run. */
  warn(message: string): void;
  /** Adds an event of the package's own to the run's stream. Secrets in `data` are masked. */
  emit(name: string, data: unknown): void;
  /** Treats a value as secret from now on, such as a token that an error might echo. */
  conceal(value: unknown): void;
  /** Fails the run and aborts even its running writes, as when a lock is lost. */
  abort(error: Error): void;
}

/** What each step of a task or context is given. `T` is the context's services. */
export interface Context<out T> extends Setup {
  readonly services: T;
  /** The tasks of this context, by key. */
  readonly tasks: ReadonlyMap<string, Task>;
  /** The tasks of every context. */
  readonly allTasks: readonly Task[];
  readonly warnings: readonly Warning[];
  /** Aborts at the task's deadline. Cancelling the run aborts it too, unless a write is under way. */
  readonly signal: AbortSignal;
  /** 1 at first, and one more after each `TryAgainLater`. A batched read is stale on a retry. */
  readonly attempt: number;
  resolve<Instance>(service: Service<Instance, T>): Instance;
  /** Whether this run's selection and lifecycles let it write a declared task. */
  mayWrite(key: string): boolean;
  /** How a task or a deletion ended, once it has. A key is looked up in this context. */
  outcome(task: Task | string): Outcome | undefined;
  /** Waits without holding a slot, and tells the user why. It ends early when the run is cancelled. */
  wait<Value>(reason: string, pending: Promise<Value>): Promise<Value>;
}
