import { type Outcome, Skip } from "@taskwright/core";
import { type Filter, objectKey } from "@taskwright/kubernetes";
import { printRun } from "../output/printer.ts";
import { Progress } from "../output/progress.ts";
import { count, printable } from "../output/words.ts";
import type { KubeFlags } from "./flags/options.ts";
import { limited, whyStopped } from "./limit.ts";
import type { Starter } from "./request.ts";
import { ask } from "./terminal.ts";

const UNCHANGED = "Nothing was changed";

/**
 * Lists what a run would delete and asks, or throws. The cluster may change while the question is open, so the filter
 * it gives lets only the very objects that were listed be deleted.
 */
export async function confirmDeletions(start: Starter, { timeout }: KubeFlags): Promise<Filter> {
  const uids = new Map<string, unknown>();
  const record: Filter = ({ action, id, object }) => {
    if (action === "delete") uids.set(objectKey(id), object.metadata.uid);
  };
  const progress = new Progress();
  const plan = await limited({ timeout, writes: false }, async (signal) => {
    const run = start({ dryRun: true, signal, filters: [record] });
    const result = await printRun(run, (event) => progress.note(event));
    if (signal.aborted) throw new Error(`${whyStopped(signal)}. ${UNCHANGED}`);
    return result;
  });

  // If the plan has failed, the run itself will say why.
  const doomed = plan.outcomes.filter(isDeletion).sort((a, b) => (a.key < b.key ? -1 : 1));
  if (doomed.length > 0) {
    const lines = doomed.map(
      ({ key, action }) => `  - ${printable(key)}${action === "replace" ? "  (to be created again)" : ""}`,
    );
    const question = `Delete ${count(doomed.length, "object")}?`;
    if (!(await ask(["This will delete:", ...lines], question))) throw new Error(`not confirmed. ${UNCHANGED}`);
  }

  const listed = new Map(doomed.map(({ key }) => [key, uids.get(key)]));
  return ({ action, id, object }) => {
    if (action === "delete" && listed.get(objectKey(id)) !== object.metadata.uid) {
      throw new Skip("kept, since it was not listed for confirmation. Run again to delete it");
    }
  };
}

function isDeletion({ status, action }: Outcome): boolean {
  return status === "deleted" || (status === "updated" && action === "replace");
}
