import { MASKED } from "./placeholder.ts";

/** A phrase must be at least this long. */
export const PREFIX = 4;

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

  /** Replaces each occurrence. Those that overlap become one mask. */
  mask(text: string): string {
    let masked = "";
    let copiedTo = 0;
    for (let at = 0; at + PREFIX <= text.length; at++) {
      const lengths = this.#lengths.get(prefixAt(text, at));
      if (!lengths) continue;
      for (const length of lengths) {
        if (at + length > text.length || !this.#phrases.has(text.slice(at, at + length))) continue;
        if (at >= copiedTo) masked += text.slice(copiedTo, at) + MASKED.label;
        copiedTo = Math.max(copiedTo, at + length);
      }
    }
    return masked + text.slice(copiedTo);
  }
}

function prefixAt(text: string, at: number): number {
  let hash = 0;
  for (let offset = 0; offset < PREFIX; offset++) hash = ((hash << 7) ^ text.charCodeAt(at + offset)) & 0xfffffff;
  return hash;
}
