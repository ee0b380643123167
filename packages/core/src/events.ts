import type { Change } from "./diff.ts";

/** Names a task, or something to delete. */
export interface Subject {
  readonly context: string;
  /** `Type/name`. */
  readonly key: string;
  /** An inline part of the task, when only that is deleted. */
  readonly part?: string;
}

export type Action = "create" | "update" | "replace" | "delete";

/** How something ended; in a dry run, how it would. A replacement counts as `updated`. */
export type Status = "created" | "updated" | "deleted" | "unchanged" | "skipped" | "blocked" | "failed";

/** The one end of a task or a deletion. Its secrets are masked. */
export interface Outcome extends Subject {
  readonly status: Status;
  /** What it needed, even if that was then skipped or failed. */
  readonly action?: Action;
  readonly changes: readonly Change[];
  /** Why it was skipped, blocked or failed. */
  readonly reason?: string;
  /** The error behind the reason. It is left out of JSON. */
  readonly error?: Error;
  /** A deletion that waits for `--prune`. */
  readonly deferred?: boolean;
  /** Whether a write was begun. A failed or cancelled task may have been written. */
  readonly written: boolean;
  readonly outputs?: Readonly<Record<string, unknown>>;
  /** Where it was declared, when that is known. */
  readonly source?: string;
}

export interface Warning extends Partial<Subject> {
  readonly message: string;
}

export type Summary = Readonly<Record<Status, number>>;

/** A task of the checked graph. */
export interface GraphTask extends Subject {
  /** Positions, in the same list, of the tasks that it waits for. */
  readonly needs: readonly number[];
}

/** A run-wide step has a context and no key. */
type Step = Pick<Subject, "context"> & Partial<Subject>;

/** What happens in a run, in order. `summary` is always last. */
export type RunEvent =
  | { readonly type: "graph"; readonly target: string; readonly dryRun: boolean; readonly tasks: readonly GraphTask[] }
  | ({ readonly type: "start" } & Subject)
  | ({ readonly type: "wait"; readonly reason: string } & Step)
  | ({ readonly type: "retry"; readonly reason: string; readonly attempt: number; readonly delay: number } & Step)
  | ({ readonly type: "outcome" } & Outcome)
  | ({ readonly type: "warning" } & Warning)
  | ({ readonly type: "custom"; readonly name: string; readonly data: unknown } & Step)
  | { readonly type: "error"; readonly message: string }
  | { readonly type: "cancelled" }
  | ({ readonly type: "summary" } & Summary);
