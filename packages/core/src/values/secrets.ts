import { inspect } from "node:util";
import { mask, Phrases, PREFIX, type Span } from "./phrases.ts";
import { MASKED } from "./placeholder.ts";
import { skeletonOf } from "./skeleton.ts";
import { forEachLeaf } from "./tree.ts";

/** A part of a secret is masked by itself from this length, which spares `}` and `data:`. */
const SHORTEST_PART = 8;

/** The secret values that a run has met, so that text written by others can be scrubbed of them. */
export class Secrets {
  readonly #values = new Set<string>();
  /** Masked only as whole words, or no message would stay readable. */
  readonly #short = new Set<string>();
  readonly #wholes = new Phrases();
  /** Errors quote parts, so those are masked in messages. Sharing a line, as scripts do, makes no value secret. */
  readonly #wholesAndParts = new Phrases();
  readonly #skeletons = new Phrases();
  /** Waiting for their skeletons, which a run without messages never needs. */
  readonly #fresh: string[] = [];

  add(value: unknown): void {
    forEachLeaf(value, (leaf) => {
      const plain = textOf(leaf);
      if (!plain || this.#values.has(plain)) return;
      this.#values.add(plain);
      for (const spelling of spellings(plain, Buffer.from(leaf instanceof Uint8Array ? leaf : plain))) {
        if (spelling.length < PREFIX) this.#short.add(spelling);
        else {
          this.#wholes.add(spelling);
          this.#hideInMessages(spelling);
        }
      }
      for (const part of partsOf(plain)) if (part.length >= SHORTEST_PART) this.#hideInMessages(part);
    });
  }

  /** Whether a string, number or byte array is a secret or holds one. */
  appearIn(leaf: unknown): boolean {
    if (this.#values.size === 0) return false;
    const plain = textOf(leaf);
    return plain !== undefined && (this.#values.has(plain) || this.#wholes.areIn(plain));
  }

  /** Whether printing a value in full would show a secret. */
  hideIn(value: unknown): boolean {
    return this.#values.size > 0 && this.appearIn(inFull(value));
  }

  redact(message: string): string {
    if (this.#values.size === 0) return message;
    return mask(message, this.#spansIn(message)).replace(/\w+/g, (word) =>
      this.#short.has(word) ? MASKED.label : word,
    );
  }

  /** The error itself when it is clean. Otherwise a bare copy, as a cause or a property could hold the secret. */
  redactError(error: Error): Error {
    if (this.#values.size === 0) return error;
    const message = this.redact(error.message);
    if (message === error.message && this.#spansIn(inFull(error)).length === 0) return error;
    return Object.assign(new Error(message), { name: error.name });
  }

  #hideInMessages(phrase: string): void {
    this.#wholesAndParts.add(phrase);
    this.#fresh.push(phrase);
  }

  #spansIn(message: string): Span[] {
    for (const phrase of new Set(this.#fresh.splice(0))) {
      const { letters } = skeletonOf(phrase);
      if (letters.length >= SHORTEST_PART) this.#skeletons.add(letters);
    }
    const { letters, places } = skeletonOf(message);
    const requoted = this.#skeletons
      .findIn(letters)
      .map(([start, end]): Span => [places[start] as number, (places[end - 1] as number) + 1]);
    return [...this.#wholesAndParts.findIn(message), ...requoted];
  }
}

/** Its lines, and what a URL may hold a credential in. */
function partsOf(plain: string): string[] {
  const url = plain.includes("://") ? URL.parse(plain) : null;
  const ofUrl = url ? [url.username, url.password, url.pathname, ...url.searchParams.values()] : [];
  return [...plain.split("\n").map((line) => line.trim()), ...ofUrl];
}

function inFull(value: unknown): string {
  return inspect(value, { depth: 8, maxStringLength: null, maxArrayLength: null, breakLength: Infinity });
}

function textOf(leaf: unknown): string | undefined {
  if (leaf instanceof Uint8Array) return Buffer.from(leaf.buffer, leaf.byteOffset, leaf.length).toString();
  return ["string", "number", "bigint"].includes(typeof leaf) ? String(leaf) : undefined;
}

/** The ways in which servers and tools echo a value. */
function spellings(plain: string, bytes: Buffer): string[] {
  // Inside a longer base64 string a value starts at one of three alignments, and its edges mix with its neighbours.
  const embedded = [0, 1, 2].map((skip) => bytes.toString("base64", skip, bytes.length - ((bytes.length - skip) % 3)));
  return [
    plain,
    plain.trim(),
    JSON.stringify(plain).slice(1, -1),
    encodeURIComponent(bytes.toString()),
    bytes.toString("base64"),
    ...embedded.filter((part) => part.length >= SHORTEST_PART),
  ];
}
