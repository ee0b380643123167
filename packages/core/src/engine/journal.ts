import { toError } from "../errors.ts";
import type { Outcome, RunEvent, Summary, Warning } from "../events.ts";
import { Secrets } from "../values/secrets.ts";

/** All that a run reports passes through here, which is where messages lose their secrets. */
export class Journal implements AsyncIterable<RunEvent> {
  readonly secrets: Secrets = new Secrets();
  readonly outcomes: Outcome[] = [];
  readonly warnings: Warning[] = [];
  readonly errors: Error[] = [];
  readonly summary: Record<keyof Summary, number> = {
    created: 0,
    updated: 0,
    deleted: 0,
    unchanged: 0,
    skipped: 0,
    blocked: 0,
    failed: 0,
  };
  /** Set while the run rehearses, so that each task is reported once. */
  muted = false;

  readonly #events: RunEvent[] = [];
  readonly #warned = new Set<string>();
  #readers: (() => void)[] = [];

  get clean(): boolean {
    return this.errors.length + this.summary.failed + this.summary.blocked === 0;
  }

  emit(event: RunEvent): void {
    if (!this.muted || event.type === "cancelled") this.#append(event);
  }

  warn(warning: Warning): void {
    const identity = JSON.stringify(warning);
    if (this.muted || this.#warned.has(identity)) return;
    this.#warned.add(identity);
    const redacted = { ...warning, message: this.secrets.redact(warning.message) };
    this.warnings.push(redacted);
    this.#append({ type: "warning", ...redacted });
  }

  /** Fails the run as a whole. */
  fail(thrown: unknown): void {
    const error = this.secrets.redactError(toError(thrown));
    this.errors.push(error);
    this.#append({ type: "error", message: error.message });
  }

  /** Reports an outcome, and returns it as reported. */
  end({ error, ...outcome }: Outcome): Outcome {
    if (outcome.reason) outcome.reason = this.secrets.redact(outcome.reason);
    const event: RunEvent = { type: "outcome", ...outcome };
    if (error) {
      const hidden = { value: this.secrets.redactError(error) };
      for (const holder of [outcome, event]) Object.defineProperty(holder, "error", hidden);
    }
    if (this.muted) return outcome;
    this.outcomes.push(outcome);
    this.summary[outcome.status]++;
    this.#append(event);
    return outcome;
  }

  /** Each reader gets every event from the first, however late it starts. */
  async *[Symbol.asyncIterator](): AsyncIterator<RunEvent> {
    for (let next = 0; ; next++) {
      if (next === this.#events.length) await new Promise<void>((wake) => this.#readers.push(wake));
      const event = this.#events[next] as RunEvent;
      yield event;
      if (event.type === "summary") return;
    }
  }

  #append(event: RunEvent): void {
    this.#events.push(event);
    if (this.#readers.length === 0) return;
    for (const wake of this.#readers) wake();
    this.#readers = [];
  }
}
