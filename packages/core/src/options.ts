import type { DeletionMode } from "./context.ts";
import type { LifecycleName } from "./lifecycle.ts";

/**
 * A *selector* is a type (`File`), a key (`File//etc/motd` or `File/etc/motd`) or a context's name. It may hold `*`, and
 * may start with `CONTEXT:`. One that matches nothing is an error.
 */
export interface RunOptions {
  /** `dryrun` (the default), `direct` for each context's own live target, or one target's name. */
  readonly target?: string;
  /** The default is `immediate`. `all` is `--prune`. */
  readonly deletionMode?: DeletionMode;
  /** Selectors for the tasks to work on. Others are at most read, for their outputs. */
  readonly only?: readonly string[];
  /** Keys of tasks that may be deleted and created again, if an immutable field has changed. */
  readonly replace?: readonly string[];
  /** Lifecycles by selector. A key wins over a type. */
  readonly lifecycleOverrides?: Readonly<Record<string, LifecycleName>>;
  /** A lifecycle preset that a context defines. */
  readonly phase?: string;
  /** How many tasks work at once. */
  readonly concurrency?: number;
  /** Each task's deadline in milliseconds, counted from its first attempt. */
  readonly maxTaskDuration?: number;
  /** The directory for a target that writes files. */
  readonly out?: string;
  /** What contexts read credentials from. The default is `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Stops new work. Writes that are under way finish. */
  readonly signal?: AbortSignal;
}

export interface InspectOptions
  extends Pick<RunOptions, "only" | "concurrency" | "maxTaskDuration" | "env" | "signal"> {
  readonly outputs?: boolean;
}

export const DEFAULT_CONCURRENCY = 64;
export const DEFAULT_MAX_TASK_DURATION: number = 10 * 60_000;

export function checkOptions({
  concurrency = 1,
  maxTaskDuration = 1,
  deletionMode = "all",
  replace = [],
}: RunOptions): void {
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new Error(`concurrency must be a whole number from 1 up, not ${concurrency}`);
  }
  if (!(maxTaskDuration > 0)) throw new Error(`the longest task duration must be above zero, not ${maxTaskDuration}`);
  if (!["ignore", "immediate", "all"].includes(deletionMode)) {
    throw new Error(`unknown deletion mode "${deletionMode}". Choose from ignore, immediate, all`);
  }
  const vague = replace.find((key) => !key.includes("/") || key.includes("*"));
  if (vague !== undefined)
    throw new Error(`--replace deletes, so it takes a whole key such as Job/migrate, not "${vague}"`);
}
