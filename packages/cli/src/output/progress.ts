import { fstatSync } from "node:fs";
import type { RunEvent } from "@taskwright/core";
import { Activities } from "../progress/activities.ts";
import type { LiveView } from "../progress/live-view.ts";
import { withPlaces } from "./places.ts";
import { stderr, stdout } from "./stream.ts";
import { printable } from "./words.ts";

const TICK = 100;
/** A run that ends sooner than this never loads the live view. */
const LIVE_AFTER = 300;
const REMINDER = 30_000;
/** The least time between two reports. */
const PAUSE = 3_000;
const MOST_LINES = 3;

/** Says on stderr what is going on: with `live`, in a view that a terminal redraws, and otherwise in plain lines. */
export class Progress {
  readonly #activities = new Activities();
  readonly #timer = setInterval(() => this.#tick(), TICK).unref();
  readonly #isLive: boolean;
  #loading: Promise<void> | undefined;
  #view: LiveView | undefined;
  #nextAt = performance.now() + LIVE_AFTER;

  constructor({ live = false } = {}) {
    this.#isLive = live && canRedraw();
  }

  note(event: RunEvent): void {
    this.#activities.note(event);
    if (event.type === "summary") {
      clearInterval(this.#timer);
      this.#nextAt = Infinity;
      this.#view?.close();
    } else if (this.#isLive) {
      // Tasks that never wait leave no turn for a timer.
      this.#tick();
    }
  }

  #tick(): void {
    const now = performance.now();
    if (now < this.#nextAt) return;
    if (!this.#isLive) {
      this.#nextAt = now + (this.#report(now) ? PAUSE : 5 * TICK);
      return;
    }
    this.#nextAt = now + 0.8 * TICK;
    this.#view?.draw();
    this.#loading ??= import("../progress/live-view.ts").then(({ LiveView }) => {
      if (this.#nextAt < Infinity) this.#view = new LiveView(this.#activities);
    });
  }

  #report(now: number): boolean {
    const { running, deferred } = this.#activities;
    const due = [...deferred.values(), ...running.values()].filter(({ dueAt }) => dueAt <= now);
    const lines = due
      .slice(0, MOST_LINES)
      .map(({ name, why = "still working", since }) =>
        printable(`… ${name}  ${withPlaces(why)} (${Math.round((now - since) / 1000)}s)`),
      );
    if (due.length > MOST_LINES) lines.push(`… and ${due.length - MOST_LINES} more`);
    stderr.print(lines.map(stderr.style.dim));
    for (const activity of due) Object.assign(activity, { dueAt: now + REMINDER, reported: activity.why });
    return due.length > 0;
  }
}

/** A program that reads our output, such as `tee` or `less`, writes to the same screen without our knowing. */
function canRedraw(): boolean {
  const { CI = "", TERM } = process.env;
  if (!stderr.isTerminal || TERM === "dumb" || !["", "0", "false"].includes(CI)) return false;
  return stdout.isTerminal || fstatSync(1).isFile() || fstatSync(1).isCharacterDevice();
}
