import { sortByNeeds } from "./order.ts";
import { whyUntouched } from "./selection.ts";
import type { Session } from "./session.ts";
import type { RunState } from "./state.ts";

/** A key in the order of deletion. One that we do not own only passes the order on. */
export interface Entry {
  readonly session: Session;
  readonly key: string;
  /** These end before it. */
  readonly dependents: Entry[];
  /** Those of its dependents that cannot exist without it. */
  readonly holders: Entry[];
  /** It is ours, and is not deleted. */
  stays?: boolean;
  /** The key of the failed deletion that blocks those after it. */
  failure?: string | undefined;
}

/** Puts dependents first. Marks in the live system can form a cycle: it is cut, and retries sort out the rest. */
export function orderDeletions(run: RunState): Entry[] {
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
  for (const node of run.operation === "destroy" ? run.nodes : []) {
    const entry = entryFor(node.session, node.task.key);
    for (const need of node.needs) entryFor(need.session, need.task.key).dependents.push(entry);
    // What the user shields from this run keeps what it refers to.
    if (whyUntouched(node)) for (const used of node.uses) entryFor(used.session, used.task.key).holders.push(entry);
  }
  return sortByNeeds(entries.values(), ({ dependents }) => dependents);
}
