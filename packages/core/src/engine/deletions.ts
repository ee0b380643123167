import type { OwnedThing } from "../define-context.ts";
import { deletePart, deleteThing, isDue } from "./delete.ts";
import { type Entry, orderDeletions } from "./deletion-order.ts";
import { visitInOrder } from "./order.ts";
import { listOwned } from "./owned.ts";
import { type Selection, whyUntouched } from "./selection.ts";
import type { Session } from "./session.ts";
import type { RunState } from "./state.ts";
import { isFailure, type Verdict } from "./verdict.ts";

/** Deletes stale parts, and then the things that are ours and no longer wanted, dependents first. */
export async function runDeletions(run: RunState, selection: Selection): Promise<void> {
  const heldBack = (): Verdict | undefined =>
    run.journal.clean ? undefined : { status: "skipped", reason: "not deleted, since something else failed" };

  const afterWrites = heldBack();
  await Promise.all(
    run.nodes.flatMap((node) => node.staleParts?.map((part) => deletePart(node, part, afterWrites)) ?? []),
  );
  const afterParts = heldBack();
  // The writes may have freed what a declared thing needed.
  if (!run.dryRun && !afterParts && !run.stopped) await listOwned(run.sessions.filter(needsUnwanted), selection);

  await visitInOrder(
    orderDeletions(run),
    ({ dependents }) => dependents,
    async (entry) => {
      const { session, key } = entry;
      const thing = session.owned.get(key);
      entry.failure = entry.dependents.find(({ failure }) => failure)?.failure;
      if (!thing || session.setup.deletionMode === "ignore") return;
      if (isWanted(session, key)) {
        // A dry run cannot see what a thing will need after its changes, so it shows the most that could be deleted.
        entry.stays = !(run.dryRun && wouldChange(session, key));
        return;
      }

      const treatment = session.nodes.get(key) ?? selection.treat(session, thing);
      const reason = whyUntouched(treatment);
      const refusal: Verdict | undefined = reason
        ? { status: "skipped", reason }
        : (afterParts ?? obstacleTo(entry, thing));
      const outcome = await deleteThing(session, thing, treatment.lifecycle, refusal);
      entry.stays = outcome.status === "skipped";
      if (isFailure(outcome)) entry.failure ??= key;
    },
  );
}

function isWanted({ run, nodes, renamed }: Session, key: string): boolean {
  return run.operation === "apply" && (nodes.has(key) || renamed.has(key));
}

function wouldChange({ nodes, renamed, outcomes }: Session, key: string): boolean {
  const node = nodes.get(key) ?? renamed.get(key);
  const { status } = outcomes.get(node?.task.key ?? key) ?? {};
  return status === "created" || status === "updated" || Boolean(node?.staleParts?.length);
}

function needsUnwanted(session: Session): boolean {
  const isDoomed = (key: string): boolean => {
    const thing = session.owned.get(key);
    return thing !== undefined && !isWanted(session, key) && isDue(session, thing);
  };
  return [...session.owned].some(([key, { needs }]) => isWanted(session, key) && needs?.some(isDoomed));
}

function obstacleTo({ session, holders, failure }: Entry, thing: OwnedThing): Verdict | undefined {
  if (!isDue(session, thing)) return undefined;
  if (failure) return { status: "blocked", reason: `waits for the deletion of ${failure}, which failed` };
  if (session.unlisted)
    return { status: "skipped", reason: `kept, since a ${session.unlisted} that cannot be listed may need it` };
  const holder = holders.find(({ stays }) => stays);
  return holder && { status: "skipped", reason: `still needed by ${holder.key}` };
}
