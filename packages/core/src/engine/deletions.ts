import type { OwnedThing } from "../define-context.ts";
import { allowsWrites } from "../lifecycle.ts";
import { deletePart, deleteThing } from "./delete.ts";
import { sortByNeeds, visitInOrder } from "./order.ts";
import type { Selection } from "./selection.ts";
import type { Session } from "./session.ts";
import type { RunState } from "./state.ts";
import { isFailure, type Verdict } from "./verdict.ts";

/** A key in the order of deletion. One that we do not own only passes the order on. */
interface Entry {
  readonly session: Session;
  readonly key: string;
  /** These end before it. */
  readonly dependents: Entry[];
  /** Those of its dependents that cannot exist without it. */
  readonly holders: Entry[];
  /** It is ours, and stays as it was found. */
  stays?: boolean;
  /** The key of the failed deletion that blocks those after it. */
  failure?: string | undefined;
}

/** Deletes stale parts, and then the things that are ours and no longer wanted, dependents first. */
export async function runDeletions(run: RunState, selection: Selection): Promise<void> {
  const heldBack = (): Verdict | undefined =>
    run.journal.clean ? undefined : { status: "skipped", reason: "not deleted, since something else failed" };

  const afterWrites = heldBack();
  await Promise.all(
    run.nodes.flatMap((node) => node.staleParts?.map((part) => deletePart(node, part, afterWrites)) ?? []),
  );
  const afterParts = heldBack();

  const renamed = new Set(
    run.nodes.flatMap(({ session, task }) =>
      task.options.renamedFrom === undefined ? [] : `${session.name}:${task.type}/${task.options.renamedFrom}`,
    ),
  );
  const isWanted = (session: Session, key: string): boolean =>
    run.operation === "apply" && (session.nodes.has(key) || renamed.has(`${session.name}:${key}`));

  await visitInOrder(
    orderDeletions(run),
    ({ dependents }) => dependents,
    async (entry) => {
      const { session, key } = entry;
      const thing = session.owned.get(key);
      const node = session.nodes.get(key);
      entry.failure = entry.dependents.find(({ failure }) => failure)?.failure;
      if (!thing || session.setup.deletionMode === "ignore") return;

      const { lifecycle, leftOutBy } = node ?? selection.treat(session, thing);
      const untouched = leftOutBy
        ? `left out by ${leftOutBy}`
        : allowsWrites(lifecycle)
          ? undefined
          : `its lifecycle is ${lifecycle}`;
      if (isWanted(session, key)) {
        // What an updated thing needed before the writes, it may no longer need.
        entry.stays = session.outcomes.get(key)?.status === "skipped";
        return;
      }
      const refusal: Verdict | undefined = untouched
        ? { status: "skipped", reason: untouched }
        : (afterParts ?? obstacleTo(entry, thing));
      const outcome = await deleteThing(session, thing, lifecycle, refusal);
      entry.stays = outcome.status === "skipped";
      if (isFailure(outcome)) entry.failure ??= key;
    },
  );
}

function obstacleTo({ session, holders, failure }: Entry, thing: OwnedThing): Verdict | undefined {
  if (!thing.immediate && session.setup.deletionMode !== "all") return undefined;
  if (failure) return { status: "blocked", reason: `waits for the deletion of ${failure}, which failed` };
  const holder = holders.find(({ stays }) => stays);
  return holder && { status: "skipped", reason: `still needed by ${holder.key}` };
}

/** Marks in the live system can contradict each other. Such a cycle is cut, and retries sort out the rest. */
function orderDeletions(run: RunState): Entry[] {
  const entries = new Map<string, Entry>();
  const entryFor = (session: Session, key: string): Entry => {
    const id = `${session.name}:${key}`;
    const entry = entries.get(id) ?? { session, key, dependents: [], holders: [] };
    entries.set(id, entry);
    return entry;
  };

  for (const session of run.sessions) {
    for (const [key, { needs = [], follows = [] }] of session.owned) {
      const entry = entryFor(session, key);
      for (const need of needs) entryFor(session, need).holders.push(entry);
      for (const need of [...needs, ...follows]) entryFor(session, need).dependents.push(entry);
    }
  }
  for (const { session, task, needs } of run.operation === "destroy" ? run.nodes : []) {
    for (const need of needs) entryFor(need.session, need.task.key).dependents.push(entryFor(session, task.key));
  }
  return sortByNeeds(entries.values(), ({ dependents }) => dependents);
}
