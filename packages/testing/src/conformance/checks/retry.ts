import { expectNoDuplicate, expectOk, expectSettled, troubleIn } from "../expect.ts";
import { cannotCheck } from "../finding.ts";
import { LostReply } from "../lost-reply.ts";
import type { Trial } from "../trial.ts";
import { expectPruned } from "./delete.ts";

const STALE =
  "on a retry, find does not see the first attempt's write. " +
  "It must not rely on render's result, or on a read from before: ctx.attempt is above 1 then";
const UNMARKED = "it is marked as ours only after render has returned. Set the mark with the write, or before it";

/** Applies the samples again, and loses the reply to each write. `gone` says whether the first thing was deleted. */
export async function checkRetry(trial: Trial, gone: boolean): Promise<void> {
  const tasks = gone ? trial.tasks : trial.samplesNamed(`${trial.tasks[0].name}-retry`);
  const clean = trial.steps.find(({ outcome }) => outcome?.written);
  const expected = (await trial.list()).length + (clean ? clean.after.length - clean.before.length : 1);

  for (const [index, task] of tasks.entries()) {
    const lostReply = new LostReply();
    const step = await trial.apply(`of sample ${index + 1} with a lost reply`, task, { lostReply });
    if (index === 0 && !lostReply.happened) {
      if (gone) expectOk(step, "something of the deleted thing is in the way of a new one");
      const trouble = troubleIn(step) || "render never returned";
      cannotCheck(
        `in ${step.label}, there was no write to lose: ${trouble}`,
        "make it deletable, so that it can be created anew",
      );
    }
    expectNoDuplicate(expectOk(step, STALE), expected, STALE);
    if (index === 0) await expectSettled(trial, "the retry", task, STALE);
  }
  if (gone) await expectPruned(trial, "of a prune after the retry", UNMARKED);
}
