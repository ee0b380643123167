import type { RunEvent } from "@taskwright/core";
import { idOf } from "../plan/order.ts";

/** When a task worked, in milliseconds from the run's graph. */
export interface Span {
  readonly start: number;
  end: number;
  readonly retries: { readonly at: number; readonly delay: number; readonly reason: string }[];
  readonly waits: Set<string>;
}

export class Timings {
  readonly spans: Map<string, Span> = new Map();
  #origin = 0;

  note(event: RunEvent, now: number): void {
    if (event.type === "graph") this.#origin = now;
    const at = now - this.#origin;
    if (!("context" in event) || event.context === undefined) return;
    const id = idOf({ context: event.context, key: event.key, part: event.part });
    const span = this.spans.get(id);
    if (!span) {
      if (event.type === "start") this.spans.set(id, { start: at, end: at, retries: [], waits: new Set() });
    } else if (event.type === "retry") span.retries.push({ at, delay: event.delay, reason: event.reason });
    else if (event.type === "wait") span.waits.add(event.reason);
    else if (event.type === "outcome") span.end = at;
  }
}
