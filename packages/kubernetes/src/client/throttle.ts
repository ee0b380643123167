/** A cap on requests in flight that halves when the server says 429, and creeps back as requests succeed. */
export class Throttle {
  readonly #ceiling: number;
  readonly #waiting = new Set<() => void>();
  #cap: number;
  #inFlight = 0;
  /** Counts the cuts, so that a burst of refusals that were sent under one cap makes only one. */
  #cuts = 0;

  constructor(ceiling: number) {
    this.#ceiling = ceiling;
    this.#cap = ceiling;
  }

  /** Waits for a slot, and returns the function that gives it back. */
  async acquire(signal: AbortSignal): Promise<(outcome: { overloaded: boolean }) => void> {
    signal.throwIfAborted();
    if (this.#hasRoom()) this.#inFlight++;
    else await this.#queue(signal);
    const cuts = this.#cuts;
    return ({ overloaded }) => {
      if (!overloaded) this.#cap = Math.min(this.#ceiling, this.#cap + 1 / Math.sqrt(this.#cap));
      else if (cuts === this.#cuts) {
        this.#cuts++;
        this.#cap = Math.max(1, this.#cap / 2);
      }
      this.#inFlight--;
      for (const admit of this.#waiting) {
        if (!this.#hasRoom()) break;
        admit();
      }
    };
  }

  #hasRoom(): boolean {
    return this.#inFlight + 1 <= this.#cap;
  }

  #queue(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const abort = () => {
        this.#waiting.delete(admit);
        reject(signal.reason);
      };
      const admit = () => {
        this.#waiting.delete(admit);
        signal.removeEventListener("abort", abort);
        this.#inFlight++;
        resolve();
      };
      this.#waiting.add(admit);
      signal.addEventListener("abort", abort, { once: true });
    });
  }
}
