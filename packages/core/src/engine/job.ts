import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context.ts";
import { Cancelled, DeadlineExceeded, TryAgainLater } from "../errors.ts";
import type { Subject } from "../events.ts";
import { DEFAULT_MAX_TASK_DURATION } from "../options.ts";
import { JobContext } from "./job-context.ts";
import type { Session } from "./session.ts";

const FIRST_DELAY = 50;
const LONGEST_DELAY = 5_000;
const LONGEST_TIMER = 2 ** 31 - 1;

export interface JobOptions {
  /** The task or deletion. A run-wide step has none. */
  readonly subject?: Subject;
  readonly timeout?: number | undefined;
  /** Runs to its end even in a cancelled run. */
  readonly essential?: boolean;
}

/** One piece of work under the concurrency cap, with its retries, its deadline and its cancellation. */
export class Job {
  readonly session: Session;
  readonly subject: Pick<Subject, "context"> & Partial<Subject>;
  readonly ctx: Context<object>;
  attempt = 1;
  /** A write was begun. */
  written = false;

  readonly #options: JobOptions;
  #controller: AbortController | undefined;
  #slot: Promise<() => void> | undefined;
  #reject: ((reason: Error) => void) | undefined;
  #abortedBy: Error | undefined;
  #ended = false;
  #writing = false;
  #waits = 0;
  #waitingFor: string | undefined;

  constructor(session: Session, options: JobOptions = {}) {
    this.session = session;
    this.subject = options.subject ?? { context: session.name };
    this.#options = options;
    this.ctx = new JobContext(this, session);
  }

  /** Made on first use, since most quick tasks never look at it. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abortedBy) this.#controller.abort(this.#abortedBy);
    return this.#controller.signal;
  }

  /** Runs the step until it stops throwing `TryAgainLater`. An attempt that outlives the job is abandoned. */
  async run<Value>(step: (ctx: Context<object>) => Value | Promise<Value>): Promise<Value> {
    const { run } = this.session;
    const timeout = this.#options.timeout ?? run.options.maxTaskDuration ?? DEFAULT_MAX_TASK_DURATION;
    let deadline: NodeJS.Timeout | undefined;
    try {
      await this.#takeSlot();
      this.checkWanted();
      run.jobs.add(this);
      if (this.#options.subject) run.journal.emit({ type: "start", ...this.#options.subject });
      deadline = setTimeout(() => this.#expire(timeout), Math.min(timeout, LONGEST_TIMER));
      return await new Promise<Value>((resolve, reject) => {
        this.#reject = reject;
        this.#retry(step).then(resolve, reject);
      });
    } finally {
      this.#ended = true;
      clearTimeout(deadline);
      run.jobs.delete(this);
      this.#freeSlot();
    }
  }

  /** Runs a write. None begins after a cancellation or the deadline, and a cancellation does not cut one short. */
  async write<Value>(step: () => Value | Promise<Value>): Promise<Value> {
    this.checkWanted();
    this.written = true;
    this.#writing = true;
    try {
      return await step();
    } finally {
      this.#writing = false;
    }
  }

  wait<Value>(reason: string, pending: Promise<Value>): Promise<Value> {
    const { journal } = this.session.run;
    if (!this.#ended) journal.emit({ type: "wait", ...this.subject, reason: journal.secrets.redact(reason) });
    return this.#idle(reason, pending).finally(() => {
      this.#waitingFor = undefined;
    });
  }

  /** Ends the job because the run has stopped. */
  interrupt(evenWrites = false): void {
    if (this.#options.essential || (this.#writing && this.#waits === 0 && !evenWrites)) return;
    this.#abort(new Cancelled("the run was stopped"));
  }

  async #retry<Value>(step: (ctx: Context<object>) => Value | Promise<Value>): Promise<Value> {
    const { journal } = this.session.run;
    for (; ; this.attempt++) {
      try {
        return await step(this.ctx);
      } catch (error) {
        if (!(error instanceof TryAgainLater)) throw error;
        this.checkWanted();
        const backOff = Math.min(FIRST_DELAY * 2 ** (this.attempt - 1), LONGEST_DELAY) * (1 - Math.random() / 2);
        const delay = Math.round(Math.min(Math.max(backOff, error.after), LONGEST_TIMER));
        const reason = journal.secrets.redact(error.message);
        journal.emit({ type: "retry", ...this.subject, reason, attempt: this.attempt, delay });
        await this.#idle(reason, sleep(delay, undefined, { signal: this.signal }));
      }
    }
  }

  async #idle<Value>(reason: string, pending: Promise<Value>): Promise<Value> {
    this.#waitingFor = reason;
    this.#waits++;
    this.#freeSlot();
    if (this.session.run.stopped) this.interrupt();
    try {
      return await pending;
    } finally {
      if (this.#waits === 1 && !this.#ended) await this.#takeSlot();
      this.#waits--;
      if (this.#abortedBy) await Promise.reject(this.#abortedBy);
    }
  }

  /** Throws once the run has stopped or the deadline has passed. */
  checkWanted(): void {
    if (this.session.run.stopped) this.interrupt();
    if (this.#abortedBy) throw this.#abortedBy;
  }

  #expire(timeout: number): void {
    const duration = timeout % 60_000 === 0 ? `${timeout / 60_000}m` : `${timeout / 1000}s`;
    this.#abort(new DeadlineExceeded(`timed out after ${duration}${this.#waitingFor ? `: ${this.#waitingFor}` : ""}`));
  }

  #abort(reason: Error): void {
    this.#abortedBy ??= reason;
    this.#reject?.(this.#abortedBy);
    this.#controller?.abort(this.#abortedBy);
  }

  #takeSlot(): Promise<unknown> {
    this.#slot ??= this.session.run.takeSlot();
    return this.#slot;
  }

  #freeSlot(): void {
    void this.#slot?.then((free) => free());
    this.#slot = undefined;
  }
}
