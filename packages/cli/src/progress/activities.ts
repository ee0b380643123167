import type { RunEvent, Status, Subject } from "@taskwright/core";
import { idOf } from "../plan/order.ts";

export interface Activity {
  readonly name: string;
  readonly since: number;
  /** Why it is deferred, if it is. */
  why?: string;
  attempt?: number;
  /** When the plain lines should next mention it, and what they last said. */
  dueAt: number;
  reported?: string;
}

/** Anything quicker than this goes unmentioned. */
const QUIET = 1_000;
/** A task that has given no reason is mentioned after this long. */
const SLOW = 10_000;

/** Where a run stands. Each event costs the same, however many tasks there are. */
export class Activities {
  readonly since: number = performance.now();
  readonly running: Map<string, Activity> = new Map();
  readonly deferred: Map<string, Activity> = new Map();
  readonly counts: Partial<Record<Status, number>> = {};
  graph: { readonly dryRun: boolean; readonly size: number } | undefined;
  ended = 0;
  cancelled = false;

  note(event: RunEvent): void {
    if (event.type === "start") this.#track(event);
    else if (event.type === "wait") this.#track(event, `waiting: ${event.reason}`);
    else if (event.type === "retry") this.#track(event, `retrying: ${event.reason}`).attempt = event.attempt;
    else if (event.type === "cancelled") this.cancelled = true;
    else if (event.type === "outcome") {
      const id = idOf(event);
      if (!this.running.delete(id)) this.deferred.delete(id);
      this.counts[event.status] = (this.counts[event.status] ?? 0) + 1;
      this.ended++;
    } else if (event.type === "graph") {
      this.graph = { dryRun: event.dryRun, size: event.tasks.length };
      this.deferred.clear();
    }

    // A run-wide step has no outcome. It is over once the run moves on.
    if (this.deferred.size > 0 && (event.type === "start" || event.type === "outcome")) {
      this.deferred.delete(idOf({ context: event.context }));
    }
  }

  #track(subject: Pick<Subject, "context"> & Partial<Subject>, why?: string): Activity {
    const now = performance.now();
    const id = idOf(subject);
    const activity = this.running.get(id) ??
      this.deferred.get(id) ?? { name: subject.key ?? subject.context, since: now, dueAt: now + SLOW };
    activity.why = why;
    if (why !== activity.reported) activity.dueAt = Math.min(activity.dueAt, now + QUIET);
    (why ? this.running : this.deferred).delete(id);
    (why ? this.deferred : this.running).set(id, activity);
    return activity;
  }
}
