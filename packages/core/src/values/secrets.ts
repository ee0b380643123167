import { inspect } from "node:util";
import { MASKED } from "./placeholder.ts";
import { forEachLeaf } from "./tree.ts";

/** Shorter secrets are masked only as whole words, or no message would stay readable. */
const PREFIX = 4;

/** One line of a longer secret is masked by itself from this length, which spares `}` and `data:`. */
const SHORTEST_LINE = 8;

/** A certificate is public, yet can share a line with its private key, which ends in the public key. */
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----/g;

/** The secret values that a run has met, so that text written by others can be scrubbed of them. */
export class Secrets {
  readonly #values = new Set<string>();
  readonly #short = new Set<string>();
  readonly #spellings = new Set<string>();
  // The spellings' lengths by their first characters, so that a scan does not slow down as secrets are added.
  readonly #lengths = new Map<number, Set<number>>();

  add(value: unknown): void {
    forEachLeaf(value, (leaf) => {
      const plain = textOf(leaf);
      if (!plain || this.#values.has(plain)) return;
      this.#values.add(plain);
      for (const spelling of spellings(plain, Buffer.from(leaf instanceof Uint8Array ? leaf : plain))) {
        if (spelling.length < PREFIX) this.#short.add(spelling);
        else {
          const prefix = prefixAt(spelling, 0);
          this.#spellings.add(spelling);
          this.#lengths.set(prefix, (this.#lengths.get(prefix) ?? new Set<number>()).add(spelling.length));
        }
      }
    });
  }

  /** Whether a string, number or byte array is a secret or holds one. */
  appearIn(leaf: unknown): boolean {
    if (this.#values.size === 0) return false;
    const plain = textOf(leaf);
    if (plain === undefined) return false;
    const rest = plain.replace(CERTIFICATE, "");
    return this.#values.has(plain) || this.#maskSpellings(rest) !== rest;
  }

  redact(message: string): string {
    if (this.#values.size === 0) return message;
    return this.#maskSpellings(message).replace(/\w+/g, (word) => (this.#short.has(word) ? MASKED.label : word));
  }

  /** Whether printing a value in full would show a secret. */
  hideIn(value: unknown): boolean {
    if (this.#values.size === 0) return false;
    return this.appearIn(
      inspect(value, { depth: 8, maxStringLength: null, maxArrayLength: null, breakLength: Infinity }),
    );
  }

  /** The error itself when it is clean. Otherwise a bare copy, as a cause or a property could hold the secret. */
  redactError(error: Error): Error {
    const message = this.redact(error.message);
    if (message === error.message && !this.hideIn(error)) return error;
    return Object.assign(new Error(message), { name: error.name });
  }

  #maskSpellings(message: string): string {
    let masked = "";
    let copiedTo = 0;
    for (let at = 0; at + PREFIX <= message.length; at++) {
      const lengths = this.#lengths.get(prefixAt(message, at));
      if (!lengths) continue;
      for (const length of lengths) {
        if (at + length > message.length || !this.#spellings.has(message.slice(at, at + length))) continue;
        if (at >= copiedTo) masked += message.slice(copiedTo, at) + MASKED.label;
        copiedTo = Math.max(copiedTo, at + length);
      }
    }
    return masked + message.slice(copiedTo);
  }
}

function textOf(leaf: unknown): string | undefined {
  if (leaf instanceof Uint8Array) return Buffer.from(leaf.buffer, leaf.byteOffset, leaf.length).toString();
  return ["string", "number", "bigint"].includes(typeof leaf) ? String(leaf) : undefined;
}

function prefixAt(message: string, at: number): number {
  let hash = 0;
  for (let offset = 0; offset < PREFIX; offset++) hash = ((hash << 7) ^ message.charCodeAt(at + offset)) & 0xfffffff;
  return hash;
}

/** The ways in which servers and tools echo a value. */
function spellings(plain: string, bytes: Buffer): string[] {
  const lines = plain.split("\n").map((line) => line.trim());
  // Inside a longer base64 string a value starts at one of three alignments, and its edges mix with its neighbours.
  const embedded = [0, 1, 2].map((skip) => bytes.toString("base64", skip, bytes.length - ((bytes.length - skip) % 3)));
  return [
    plain,
    plain.trim(),
    JSON.stringify(plain).slice(1, -1),
    encodeURIComponent(bytes.toString()),
    bytes.toString("base64"),
    ...[...lines, ...embedded].filter((part) => part.length >= SHORTEST_LINE),
  ];
}
