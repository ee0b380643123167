import { expectNoDuplicate, expectOk, expectSettled } from "../expect.ts";
import { cannotCheck, fail } from "../finding.ts";
import type { Trial } from "../trial.ts";

export async function checkUpdate(trial: Trial): Promise<void> {
  const [, ...updates] = trial.tasks;
  if (updates.length === 0) cannotCheck("there is only one sample", "add a sample with other values");

  for (const [index, task] of updates.entries()) {
    const sample = `sample ${index + 2}`;
    const planned = expectOk(await trial.plan(`of ${sample}`, task));
    if (!planned.result.changed) {
      fail(
        `${planned.label} saw no change`,
        "find echoes the spec, diff misses the field, or the samples mean the same",
      );
    }
    const updated = expectOk(await trial.apply(`of ${sample}`, task));
    expectNoDuplicate(updated, updated.before.length, "render creates even when it is given actual");
    await expectSettled(
      trial,
      `${sample} was applied`,
      task,
      "render does not write that field when it is given actual",
    );
    if (!updated.wrote) {
      fail(`${updated.label} changed nothing that list shows`, "the update is not sent, or list leaves out the field");
    }
  }
}
