import { inspect } from "node:util";

/** What `list` gave at one moment. Each thing is kept as text, so that a later write cannot alter it. */
export type Listing = readonly string[];

const SHOWN_THINGS = 3;
const SHOWN_CHARACTERS = 300;

export function inFull(value: unknown): string {
  return inspect(value, {
    depth: null,
    maxArrayLength: null,
    maxStringLength: null,
    breakLength: Infinity,
    compact: true,
    sorted: true,
  });
}

export function listingOf(things: Iterable<unknown>): Listing {
  if (typeof things !== "object" || !things?.[Symbol.iterator]) {
    throw new TypeError(`list must give a list of things, not ${inspect(things, { depth: -1 })}`);
  }
  return Array.from(things, inFull);
}

/** The things that went and came, a line each. It is empty when nothing changed. */
export function difference(before: Listing, after: Listing): string {
  const [went, came] = [without(before, after), without(after, before)];
  // Long things that were edited would look alike if both were cut at the end.
  const alike = went[0] && came[0] ? went[0].split("").findIndex((char, index) => char !== came[0]?.[index]) : 0;
  const from = alike > SHOWN_CHARACTERS / 2 ? alike - SHOWN_CHARACTERS / 2 : 0;
  const lines = (sign: string, things: Listing): string[] => [
    ...things.slice(0, SHOWN_THINGS).map((thing, index) => `\n  ${sign} ${clip(thing, index === 0 ? from : 0)}`),
    things.length > SHOWN_THINGS ? `\n  ${sign} and ${things.length - SHOWN_THINGS} more` : "",
  ];
  return [...lines("-", went), ...lines("+", came)].join("");
}

export function clip(text: string, from = 0): string {
  const to = from + SHOWN_CHARACTERS;
  return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
}

function without(things: Listing, others: Listing): Listing {
  const spare = new Map<string, number>();
  for (const thing of others) spare.set(thing, (spare.get(thing) ?? 0) + 1);
  return things.filter((thing) => {
    const count = spare.get(thing) ?? 0;
    spare.set(thing, count - 1);
    return count <= 0;
  });
}
