import { AccessDenied, Blocked, Cancelled, messageOf, Skip, toError } from "../errors.ts";
import type { Outcome } from "../events.ts";
import type { Lifecycle } from "../lifecycle.ts";
import type { Job } from "./job.ts";

export type Verdict = Pick<Outcome, "status" | "reason" | "error" | "deferred">;

/** What an error means for the task or deletion that threw it. */
export function verdictOn(thrown: unknown, lifecycle: Lifecycle, job: Job): Verdict {
  const error = toError(thrown);
  const reason = messageOf(error);
  if (error instanceof Blocked) return { status: "blocked", reason, error };
  if (error instanceof Skip) return { status: "skipped", reason, error };
  if (error instanceof Cancelled && job.session.run.stopped) {
    return { status: "skipped", reason: job.written ? `${reason} after a write was begun` : reason, error };
  }
  if (error instanceof AccessDenied && lifecycle === "WarnIfInsufficientAccess") {
    job.ctx.warn(`access denied: ${reason}`);
    return { status: "skipped", reason: `access denied: ${reason}`, error };
  }
  return { status: "failed", reason, error };
}

export function isFailure({ status }: Pick<Outcome, "status">): boolean {
  return status === "failed" || status === "blocked";
}
