import { setImmediate as nextTurn } from "node:timers/promises";

/** EC2 takes 200 filter values in a request. */
const LARGEST = 200;

/** Joins lookups into few requests, one at a time. Each answer comes from a request that began after it was asked for. */
export class Batch<Answer> {
  readonly #read: (values: string[]) => Promise<Answer>;
  #open: { values: Set<string>; answer: Promise<Answer> } | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(read: (values: string[]) => Promise<Answer>) {
    this.#read = read;
  }

  /** The answer for the whole batch that the value joins. */
  ask(value: string): Promise<Answer> {
    if (!this.#open || this.#open.values.size >= LARGEST) {
      const values = new Set<string>();
      const answer = this.#last.then(async () => {
        await nextTurn();
        if (this.#open?.values === values) this.#open = undefined;
        return this.#read([...values]);
      });
      this.#open = { values, answer };
      this.#last = answer.catch(() => {});
    }
    this.#open.values.add(value);
    return this.#open.answer;
  }
}

/** Reads once for all callers, and again only after a failure. */
export function once<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let pending: Promise<Value> | undefined;
  return () => {
    pending ??= read().catch((error) => {
      pending = undefined;
      throw error;
    });
    return pending;
  };
}
