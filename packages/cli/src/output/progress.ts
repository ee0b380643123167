import type { RunEvent, Subject } from "@taskwright/core";
import { stderr } from "./stream.ts";
import { printable } from "./words.ts";

const TICK = 500;
/** Anything quicker than this goes unmentioned. */
const QUIET = 1_000;
/** A task that has given no reason is mentioned after this long. */
const SLOW = 10_000;
const REMINDER = 30_000;
/** The least time between two reports. */
const PAUSE = 3_000;
const MOST_LINES = 3;

interface Activity {
  readonly name: string;
  readonly since: number;
  doing: string;
  dueAt: number;
  reported?: string;
}

/** Says on stderr what is taking long, and why. */
export class Progress {
  readonly #activities = new Map<string, Activity>();
  readonly #timer = setInterval(() => this.#report(), TICK).unref();
  #silentUntil = 0;

  note(event: RunEvent): void {
    if (event.type === "summary") clearInterval(this.#timer);
    else if (event.type === "start") this.#track(event, "still working", SLOW);
    else if (event.type === "wait") this.#track(event, `waiting: ${event.reason}`, QUIET);
    else if (event.type === "retry") this.#track(event, `retrying: ${event.reason}`, QUIET);
    else if (event.type === "outcome") this.#activities.delete(idOf(event));

    // A run-wide step has no outcome. It is over once the run moves on.
    if (event.type === "graph") this.#activities.clear();
    if (event.type === "start" || event.type === "outcome") this.#activities.delete(idOf({ context: event.context }));
  }

  #track(subject: Step, doing: string, quiet: number): void {
    const now = performance.now();
    const id = idOf(subject);
    const activity = this.#activities.get(id) ?? {
      name: subject.key ?? subject.context,
      since: now,
      doing,
      dueAt: Infinity,
    };
    activity.doing = doing;
    if (doing !== activity.reported) activity.dueAt = Math.min(activity.dueAt, now + quiet);
    this.#activities.set(id, activity);
  }

  #report(): void {
    const now = performance.now();
    if (now < this.#silentUntil) return;
    const due = [...this.#activities.values()].filter(({ dueAt }) => dueAt <= now);
    if (due.length === 0) return;

    const lines = due
      .slice(0, MOST_LINES)
      .map(({ name, doing, since }) => printable(`… ${name}  ${doing} (${Math.round((now - since) / 1000)}s)`));
    if (due.length > MOST_LINES) lines.push(`… and ${due.length - MOST_LINES} more`);
    stderr.print(lines.map(stderr.style.dim));
    for (const activity of due) Object.assign(activity, { dueAt: now + REMINDER, reported: activity.doing });
    this.#silentUntil = now + PAUSE;
  }
}

type Step = Pick<Subject, "context"> & Partial<Subject>;

function idOf({ context, key = "", part = "" }: Step): string {
  return `${context}\0${key}\0${part}`;
}
