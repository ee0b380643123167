import { type AliasEvent, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { isJsonObject, type JsonObject, setField } from "../object.ts";
import { readEvents } from "./events.ts";
import { LIMITS, MIB } from "./limits.ts";
import { YamlError } from "./problem.ts";
import { resolvePlain, resolveTagged, type Scalar, toKey, toValue } from "./scalars.ts";
import { countLines, type Piece } from "./split.ts";

export interface Document {
  value: unknown;
  line: number;
}

const isNamed = (metadata: unknown) => isJsonObject(metadata) && "name" in metadata;

/**
 * Builds the values of one file from the parser's events. The library's own builder differs from kubectl on keys,
 * tags and merge order, shares aliased values, and forgets lines.
 */
export class Builder {
  /** The line of each mapping that could be an item of a List. */
  readonly itemLines: WeakMap<object, number> = new WeakMap();
  #aliasValues = 0;
  #aliasText = 0;
  #anchors = new Map<string, unknown>();
  #text = "";
  #events: Event[] = [];
  #next = 0;
  #offset = 0;
  #counted = { offset: 0, line: 0 };

  /** Throws a YamlError. Empty documents are left out. */
  build(piece: Piece): Document[] {
    ({ text: this.#text, events: this.#events } = readEvents(piece));
    this.#counted = { offset: 0, line: piece.line };
    this.#offset = 0;
    const documents: Document[] = [];
    // Each step passes over the events that close one document and open the next.
    for (this.#next = 1; this.#next < this.#events.length; this.#next += 2) {
      this.#anchors.clear();
      const line = this.#nextLine();
      const value = this.#value(0);
      if (value !== null) documents.push({ value, line });
    }
    return documents;
  }

  #value(depth: number, holdsItems = false): unknown {
    const node = this.#node(depth, holdsItems);
    if (typeof node !== "number" && typeof node !== "bigint") return node;
    if (!Number.isFinite(Number(node))) this.#fail("JSON has no infinity or NaN; quote the value if it is text");
    return toValue(node);
  }

  #node(depth: number, holdsItems = false): unknown {
    const event = this.#peek();
    this.#next++;
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event, depth);
    const anchor = event.anchorStart < 0 ? undefined : this.#text.slice(event.anchorStart, event.anchorEnd);
    // Until the node is complete its anchor is unknown, which rules out cycles.
    if (anchor !== undefined) this.#anchors.delete(anchor);
    let node: unknown;
    if (event.type === EVENT_ID.SCALAR) node = this.#scalar(event);
    else node = event.type === EVENT_ID.MAPPING ? this.#mapping(depth + 1) : this.#sequence(depth + 1, holdsItems);
    if (anchor !== undefined) this.#anchors.set(anchor, node);
    return node;
  }

  #scalar(event: ScalarEvent): Scalar {
    const text = getScalarValue(this.#text, event);
    if (!event.fast && /\p{Surrogate}/u.test(text)) this.#fail("an escape gives half of a Unicode character");
    if (event.tagStart < 0) return event.style === SCALAR_STYLE.PLAIN ? resolvePlain(text) : text;
    const tag = this.#text.slice(event.tagStart, event.tagEnd);
    const value = resolveTagged(text, /^!(?:!|<tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1] ?? "str");
    return value === undefined ? this.#fail("the value is not of the type that its tag names") : value;
  }

  #sequence(depth: number, holdsItems: boolean): unknown[] {
    const items: unknown[] = [];
    while (!this.#closes()) {
      const line = holdsItems ? this.#nextLine() : undefined;
      const item = this.#value(depth);
      if (line !== undefined && isJsonObject(item)) this.itemLines.set(item, line);
      items.push(item);
    }
    return items;
  }

  #mapping(depth: number): JsonObject {
    const mapping: JsonObject = {};
    while (!this.#closes()) {
      const event = this.#peek();
      const key = this.#node(depth);
      if (key === null) this.#fail("a key is empty or null; quote it");
      if (typeof key === "object")
        this.#fail("a key is a mapping or a list; is this a template that was not rendered?");
      const repeatedAt = depth === 1 && key === "metadata" && isNamed(mapping.metadata) ? this.#line() : undefined;
      const value = this.#value(depth, key === "items");
      // The last of two equal keys wins, but here kubectl would drop a whole object, which would then be pruned.
      if (repeatedAt !== undefined && isNamed(value)) {
        throw new YamlError('a second object starts in this document; put "---" between them', repeatedAt);
      }
      if (key === "<<" && event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN) {
        this.#merge(mapping, value);
      } else setField(mapping, toKey(key as NonNullable<Scalar>), value);
    }
    return mapping;
  }

  /** Unlike the specification, kubectl lets a merge override the keys written above it. */
  #merge(mapping: JsonObject, sources: unknown): void {
    for (const source of [sources].flat().reverse()) {
      if (!isJsonObject(source)) this.#fail('"<<" takes a mapping or a list of mappings');
      for (const key of Object.keys(source)) setField(mapping, key, source[key]);
    }
  }

  #alias(event: AliasEvent, depth: number): unknown {
    const node = this.#anchors.get(this.#text.slice(event.anchorStart, event.anchorEnd));
    if (node === undefined) this.#fail('an alias has no complete anchor before it; quote a value that starts with "*"');
    return this.#copy(node, depth);
  }

  /** Aliases are copies, so that a change to one object never shows in another. */
  #copy(node: unknown, depth: number): unknown {
    if (typeof node === "string") this.#aliasText += node.length;
    if (++this.#aliasValues > LIMITS.aliasValues || this.#aliasText > LIMITS.aliasText) {
      this.#fail(`aliases expand past the limit of ${LIMITS.aliasValues} values or ${LIMITS.aliasText / MIB} MiB`);
    }
    if (depth > LIMITS.depth) this.#fail(`nested deeper than the limit of ${LIMITS.depth} levels`);
    if (Array.isArray(node)) return node.map((item) => this.#copy(item, depth + 1));
    if (!isJsonObject(node)) return node;
    const copy: JsonObject = {};
    for (const key of Object.keys(node)) {
      this.#aliasText += key.length;
      setField(copy, key, this.#copy(node[key], depth + 1));
    }
    return copy;
  }

  /** The event that opens the next node, whose place becomes the current one. */
  #peek(): Extract<Event, { anchorStart: number }> {
    const event = this.#events[this.#next] as Extract<Event, { anchorStart: number }>;
    let offset = event.anchorStart;
    if (event.type !== EVENT_ID.ALIAS) offset = event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
    // An empty scalar has no place of its own.
    this.#offset = Math.max(this.#offset, offset);
    return event;
  }

  #closes(): boolean {
    if (this.#events[this.#next]?.type !== EVENT_ID.POP) return false;
    this.#next++;
    return true;
  }

  #nextLine(): number {
    this.#peek();
    return this.#line();
  }

  #line(): number {
    const { offset, line } = this.#counted;
    this.#counted = { offset: this.#offset, line: line + countLines(this.#text, offset, this.#offset) };
    return this.#counted.line;
  }

  #fail(reason: string): never {
    throw new YamlError(reason, this.#line());
  }
}
