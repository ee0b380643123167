import { expectOk, expectSettled } from "../expect.ts";
import { cannotCheck, fail } from "../finding.ts";
import type { Trial } from "../trial.ts";

export async function checkApply(trial: Trial): Promise<void> {
  const [task] = trial.tasks;
  const { outcome, wrote } = expectOk(await trial.plan("of sample 1", task));
  if (!outcome)
    cannotCheck(`${task.key} was not in the run`, "have context put the tasks that it is given in a context");
  // It may be someone's real thing, so it is neither updated nor deleted.
  if (outcome.status !== "created" && !wrote) {
    cannotCheck(
      `${task.key} would be ${outcome.status}, not created${outcome.reason ? `: ${outcome.reason}` : ""}`,
      "choose a name that is free, and have find give undefined for what is missing",
    );
  }
  if (outcome.status !== "created") cannotCheck("the dry run had already made it");

  const created = expectOk(await trial.apply("of sample 1", task));
  await expectSettled(
    trial,
    "sample 1 was applied",
    task,
    "render leaves that field out, or find gives it under another name or in another form. " +
      "Give the field a normalize, unordered or compare: false rule",
  );
  if (!created.wrote) {
    fail(`${created.label} changed nothing that list shows`, "render does not reach the system that list reads");
  }

  const again = expectOk(await trial.apply("of sample 1, a second time", task));
  if (again.wrote || again.result.changed) {
    fail(`${again.label}, wrote again${again.wrote}`, "a step other than render writes, or find differs in a dry run");
  }
}
