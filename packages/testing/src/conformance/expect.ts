import { formatPath, type Outcome, type Task } from "@taskwright/core";
import { fail } from "./finding.ts";
import { clip, inFull } from "./listing.ts";
import type { Step, Trial } from "./trial.ts";

const REFUSED = "the sample is not valid, something that it needs is missing from the context, or a step threw";

/** What went wrong in a run, if anything did. */
export function troubleIn({ result }: Step): string {
  const failures = result.outcomes.filter(({ status }) => status === "failed" || status === "blocked");
  const reasons = failures.map(({ key, reason }) => `${key}: ${reason}`);
  return [...result.errors.map(({ message }) => message), ...reasons].join("; ");
}

export function expectOk(step: Step, likelyCause: string = REFUSED): Step {
  if (step.result.ok) return step;
  const trouble = troubleIn(step);
  const unseen = trouble.includes("find does not see it yet");
  return fail(`${step.label} failed: ${trouble}`, unseen ? "find does not look where render writes" : likelyCause);
}

/** After an apply, a dry run must have nothing left to do. */
export async function expectSettled(trial: Trial, after: string, task: Task, likelyCause: string): Promise<void> {
  const { label, result, outcome } = expectOk(await trial.plan(`after ${after}`, task));
  if (outcome?.status === "created") {
    fail(`${label} would create it again`, "find does not look where render writes, or render writes nothing");
  }
  const pending = result.outcomes.filter(({ action, status }) => action && status !== "skipped");
  if (pending.length > 0) fail(`${label} would still ${pending.map(describe).join("; ")}`, likelyCause);
  if (outcome?.status !== "unchanged") fail(`${label} left it out: ${outcome?.reason}`, "a step throws Skip");
}

function describe({ action, key, part, changes }: Outcome): string {
  const fields = changes.map(
    ({ path, before, after }) => `${formatPath(path)} from ${clip(inFull(before))} to ${clip(inFull(after))}`,
  );
  return [`${action} ${part ? `${part} of ` : ""}${key}`, ...fields].join(", ");
}

export function expectNoDuplicate(step: Step, expected: number, likelyCause: string): void {
  if (step.after.length <= expected) return;
  fail(`after ${step.label}, list has ${step.after.length} things in place of ${expected}:${step.wrote}`, likelyCause);
}
