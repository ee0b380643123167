import { expectOk } from "../expect.ts";
import { cannotCheck, fail } from "../finding.ts";
import { difference } from "../listing.ts";
import type { Trial } from "../trial.ts";

const UNLISTED =
  "owned does not list it under the task's name, render does not mark it as ours, " +
  "or the type is missing from the context's types";

export async function checkDelete(trial: Trial): Promise<void> {
  const { outcomes } = expectOk(await trial.testOwnership()).result;
  const claimed = outcomes.filter(({ status }) => status === "deleted").map(({ key }) => key);
  if (claimed.length > 0) {
    fail(
      `a config that has made nothing would delete ${claimed.join(", ")}. The kit has deleted nothing`,
      "owned lists things that are not ours. Mark them with the config's and the context's name, and list only those",
    );
  }

  const planned = expectOk(await trial.plan("of a prune", undefined, { deletionMode: "all" }));
  if (!planned.result.changed) {
    // Only now, since a context may delete a type's things as those of another type.
    const { definition, type } = trial.current;
    if (!definition.delete) cannotCheck(`${type} has no delete`, "give it delete and owned");
    const reason = planned.result.outcomes.find(({ action }) => action === "delete")?.reason;
    fail(`${planned.label} would not delete it${reason ? `: ${reason}` : ""}`, UNLISTED);
  }
  await expectPruned(trial, "of a prune", "delete does not remove it, or returns before it is gone");

  const { label, outcome } = expectOk(await trial.plan("after the prune", trial.current));
  if (outcome?.status !== "created") fail(`${label} still finds it`, "find gives things that are deleted");
}

export async function expectPruned(trial: Trial, what: string, likelyCause: string): Promise<void> {
  const { label, after } = expectOk(await trial.apply(what, undefined, { deletionMode: "all" }), likelyCause);
  const changed = difference(trial.baseline, after);
  if (after.length > trial.baseline.length) fail(`after ${label}, list still shows:${changed}`, likelyCause);
  if (after.length < trial.baseline.length) {
    fail(`${label} also removed what was there before:${changed}`, "delete removes more than the thing it is given");
  }
}
