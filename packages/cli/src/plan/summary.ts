import type { Outcome, Summary } from "@taskwright/core";
import type { Colour, Style } from "../output/style.ts";
import { kindOf } from "./outcomes.ts";

export interface Ending {
  readonly summary: Summary;
  readonly outcomes: readonly Outcome[];
  readonly dryRun: boolean;
  readonly cancelled: boolean;
  /** The run as a whole failed. */
  readonly hasErrors: boolean;
}

export function summaryLine({ summary, outcomes, dryRun, cancelled, hasErrors }: Ending, style: Style): string {
  const replaced = outcomes.filter((outcome) => kindOf(outcome) === "replaced").length;
  const deferred = outcomes.filter((outcome) => kindOf(outcome) === "deferred").length;
  const counts: [number, string, Colour?][] = [
    [summary.created, dryRun ? "to create" : "created", "green"],
    [summary.updated - replaced, dryRun ? "to update" : "updated", "yellow"],
    [replaced, dryRun ? "to replace" : "replaced", "magenta"],
    [summary.deleted, dryRun ? "to delete" : "deleted", "red"],
    [summary.unchanged, "unchanged"],
    [deferred, "kept until --prune", "cyan"],
    [summary.skipped - deferred, "skipped"],
    [summary.blocked, "blocked", "yellow"],
    [summary.failed, "failed", "red"],
  ];
  const parts = counts
    .filter(([amount]) => amount > 0)
    .map(([amount, label, colour]) => (colour ? style[colour](`${amount} ${label}`) : `${amount} ${label}`));

  let verdict = dryRun ? "Plan" : "Done";
  if (summary.created + summary.updated + summary.deleted === 0) verdict = "No changes";
  if (hasErrors || summary.failed + summary.blocked > 0) verdict = dryRun ? "Plan failed" : "Failed";
  if (cancelled) verdict = "Interrupted";
  return parts.length === 0 ? style.bold(`${verdict}.`) : `${style.bold(`${verdict}:`)} ${parts.join(", ")}.`;
}
