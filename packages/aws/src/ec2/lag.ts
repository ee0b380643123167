import type { History } from "./errors.ts";

/** How long a resource that this run made may stay unknown to other calls. */
const AFTER_CREATION = 5 * 60_000;

/** The same for any other resource. Someone else may just have made it, but a mistyped id is likelier. */
const OTHERWISE = 3_000;

/** EC2 is eventually consistent. This tells a `NotFound` that will pass from one that will not. */
export class Lag implements History {
  hasAnswered = false;
  readonly #created = new Set<string>();
  readonly #firstSeen = new Map<string, number>();

  created(id: string): void {
    this.#created.add(id);
  }

  mayBeLag(message: string): boolean {
    const ids = message.match(/\b[a-z-]+-[0-9a-f]{8,17}\b/g);
    const isNew = ids ? ids.some((id) => this.#created.has(id)) : this.#created.size > 0;
    const since = this.#firstSeen.get(message) ?? Date.now();
    this.#firstSeen.set(message, since);
    return Date.now() - since < (isNew ? AFTER_CREATION : OTHERWISE);
  }
}
