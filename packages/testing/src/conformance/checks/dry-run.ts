import { cannotCheck, fail } from "../finding.ts";
import type { Trial } from "../trial.ts";

/** Judges every dry run that the other checks made: of a creation, an update, a repair and a deletion. */
export function checkDryRun({ steps }: Trial): void {
  const guilty = steps.find(({ result, wrote }) => result.dryRun && wrote);
  if (guilty) {
    fail(
      `${guilty.label} changed what list shows:${guilty.wrote}`,
      "find, diff, owned, a check or a service writes, which only render and delete may. " +
        "If the system changes that value by itself, leave it out of list",
    );
  }
  if (!steps.some(({ wrote, outcome }) => wrote && outcome?.written)) {
    cannotCheck("list never showed a write, so it might not show one by a dry run");
  }
}
