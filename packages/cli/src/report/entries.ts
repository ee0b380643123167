import type { Outcome, Subject } from "@taskwright/core";
import { printable } from "../output/words.ts";
import { idOf } from "../plan/order.ts";
import { type Kind, kindOf, nameOf } from "../plan/outcomes.ts";
import type { RunRecord } from "../review/record.ts";
import type { Span, Timings } from "./timings.ts";

/** A task or a deletion, with all that the page says about it. */
export interface Entry {
  readonly id: number;
  readonly outcome: Outcome;
  readonly kind: Kind;
  readonly context: string;
  readonly name: string;
  readonly type: string;
  readonly needs: Entry[];
  readonly neededBy: Entry[];
  readonly span: Span | undefined;
  isCritical: boolean;
  /** The one before it on the critical path. */
  heldUpBy?: Entry | undefined;
}

export function entriesOf({ outcomes, tasks, dryRun }: RunRecord, { spans }: Timings): Entry[] {
  const entries = outcomes.map(
    (outcome, id): Entry => ({
      id,
      outcome,
      kind: kindOf(outcome),
      context: printable(outcome.context),
      name: nameOf(outcome),
      type: nameOf(outcome).replace(/\/.*/s, ""),
      needs: [],
      neededBy: [],
      span: dryRun ? undefined : spans.get(idOf(outcome)),
      isCritical: false,
    }),
  );
  const byId = new Map(entries.map((entry) => [idOf(entry.outcome), entry]));
  const link = (from: Subject, to: Subject): void => {
    const [need, entry] = [byId.get(idOf(from)), byId.get(idOf(to))];
    if (!need || !entry) return;
    entry.needs.push(need);
    need.neededBy.push(entry);
  };
  for (const task of tasks) for (const need of task.needs) link(tasks[need] as Subject, task);
  for (const outcome of outcomes) if (outcome.part) link({ context: outcome.context, key: outcome.key }, outcome);
  markCriticalPath(entries);
  return entries;
}

/** Goes back from what ended last, each time to what it waited for longest. */
function markCriticalPath(entries: readonly Entry[]): void {
  const endOf = ({ span }: Entry): number => span?.end ?? 0;
  const byEnd = (some: readonly Entry[]): Entry[] =>
    some.filter(({ span }) => span).sort((a, b) => endOf(a) - endOf(b));
  const earlier = byEnd(entries);
  const lastBefore = (time: number): Entry | undefined => {
    while (earlier.length > 0 && endOf(earlier.at(-1) as Entry) > time) earlier.pop();
    return earlier.pop();
  };
  let entry = earlier.pop();
  while (entry?.span && !entry.isCritical) {
    entry.isCritical = true;
    // The order of deletions is not in the graph. One waits for whatever ended just before it began.
    entry.heldUpBy = entry.outcome.action === "delete" ? lastBefore(entry.span.start) : byEnd(entry.needs).at(-1);
    entry = entry.heldUpBy;
  }
}
