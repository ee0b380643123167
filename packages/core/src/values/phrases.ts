import { MASKED } from "./placeholder.ts";

/** A phrase must be at least this long. */
export const PREFIX = 4;

export type Span = readonly [start: number, end: number];

/** Strings to look for in text. A scan does not slow down as more are added. */
export class Phrases {
  readonly #phrases = new Set<string>();
  /** The phrases' lengths, by a hash of their first characters. */
  readonly #lengths = new Map<number, Set<number>>();

  add(phrase: string): void {
    const prefix = prefixAt(phrase, 0);
    this.#phrases.add(phrase);
    this.#lengths.set(prefix, (this.#lengths.get(prefix) ?? new Set<number>()).add(phrase.length));
  }

  /** Each occurrence, by where it starts. */
  *findIn(text: string): Generator<Span> {
    for (let at = 0; at + PREFIX <= text.length; at++) {
      const lengths = this.#lengths.get(prefixAt(text, at));
      if (!lengths) continue;
      for (const length of lengths) {
        if (at + length <= text.length && this.#phrases.has(text.slice(at, at + length))) yield [at, at + length];
      }
    }
  }

  areIn(text: string): boolean {
    return !this.findIn(text).next().done;
  }
}

/** Replaces each span. Those that overlap become one mask. */
export function mask(text: string, spans: readonly Span[]): string {
  let masked = "";
  let copiedTo = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start >= copiedTo) masked += text.slice(copiedTo, start) + MASKED.label;
    copiedTo = Math.max(copiedTo, end);
  }
  return masked + text.slice(copiedTo);
}

function prefixAt(text: string, at: number): number {
  let hash = 0;
  for (let offset = 0; offset < PREFIX; offset++) hash = ((hash << 7) ^ text.charCodeAt(at + offset)) & 0xfffffff;
  return hash;
}
