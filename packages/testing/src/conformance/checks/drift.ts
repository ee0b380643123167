import { expectNoDuplicate, expectOk, expectSettled } from "../expect.ts";
import { cannotCheck, fail } from "../finding.ts";
import { difference } from "../listing.ts";
import type { Trial } from "../trial.ts";

export async function checkDrift(trial: Trial): Promise<void> {
  const { drift } = trial.options;
  if (!drift) cannotCheck("there is no drift function", "give drift, which changes the thing without the task's code");

  const before = await trial.list();
  await drift(trial.applied);
  const drifted = difference(before, await trial.list());
  if (!drifted) cannotCheck("drift changed nothing that list shows", "have drift change a field that list reads");

  const planned = expectOk(await trial.plan("after drift", trial.current));
  if (!planned.result.changed) {
    fail(
      `${planned.label} saw no change, though list did:${drifted}`,
      "find answers from the spec or from a record of the last write, or the last sample omits that field",
    );
  }
  const repaired = expectOk(await trial.apply("after drift", trial.current));
  expectNoDuplicate(repaired, before.length, "find no longer recognises the thing once that field has changed");
  await expectSettled(trial, "drift was repaired", trial.current, "render does not write that field back");
  if (!repaired.wrote) fail(`${repaired.label} changed nothing that list shows`, "the repair is not sent");
}
