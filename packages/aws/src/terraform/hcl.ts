import { hasExpression, quote } from "./expression.ts";

export type Value = string | number | boolean | null | undefined | readonly Value[] | { readonly [key: string]: Value };

/** The attributes and nested blocks of a block. One that is `undefined` or `null` is left out. */
export type Body = { readonly [name: string]: Value | Block | readonly Block[] };

export class Block {
  readonly body: Body;

  constructor(body: Body) {
    this.body = body;
  }
}

/** A nested block, as opposed to a map. A list of them repeats the block. */
export function block(body: Body): Block {
  return new Block(body);
}

/** Writes a block with its attributes sorted, and laid out as `tofu fmt` would. */
export function printBlock(header: string, body: Body): string {
  const attributes: [string, Value][] = [];
  const blocks: string[] = [];
  for (const [name, value] of sorted(body)) {
    const items: unknown[] = Array.isArray(value) ? value : [value];
    const nested = items.filter((item) => item instanceof Block);
    if (nested.length > 0) blocks.push(...nested.map((each) => printBlock(name, each.body)));
    else if (items.length > 0) attributes.push([name, value as Value]);
  }
  return braces(`${header} `, [printPairs(attributes), ...blocks].filter(Boolean).join("\n\n"));
}

export function printValue(value: Value): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value ?? null);
  if (Array.isArray(value)) return `[${value.map(printValue).join(", ")}]`;
  const keyed = (key: string): string =>
    /^(?!(for|null|true|false)$)[a-z]\w*$/i.test(key) ? key : hasExpression(key) ? `(${quote(key)})` : quote(key);
  return braces("", printPairs(sorted(value as Record<string, Value>).map(([key, item]) => [keyed(key), item])));
}

/** Pairs of one line come first, with their signs aligned. */
function printPairs(pairs: readonly (readonly [string, Value])[]): string {
  const printed = pairs.map(([name, value]) => [name, printValue(value)] as const);
  const short = printed.filter(([, text]) => !text.includes("\n"));
  const long = printed.filter(([, text]) => text.includes("\n"));
  const width = Math.max(0, ...short.map(([name]) => name.length));
  return [
    ...short.map(([name, text]) => `${name.padEnd(width)} = ${text}`),
    ...long.map(([name, text]) => `${name} = ${text}`),
  ].join("\n");
}

function braces(before: string, inside: string): string {
  const lines = inside.split("\n").map((line) => line && `  ${line}`);
  return inside ? `${before}{\n${lines.join("\n")}\n}` : `${before}{}`;
}

function sorted<Item>(record: Readonly<Record<string, Item>>): [string, Item][] {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined && value !== null)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
