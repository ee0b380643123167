/** A Describe reply, cut around the items of its outermost list. */
export interface Listing {
  readonly head: string;
  readonly items: readonly string[];
  readonly tail: string;
}

export function splitListing(xml: string): Listing {
  const spans: [number, number][] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: tag, index } of xml.matchAll(/<\/?item>/g)) {
    if (tag === "<item>" && depth++ === 0) start = index;
    if (tag === "</item>" && --depth === 0) spans.push([start, index + tag.length]);
  }
  return {
    head: xml.slice(0, spans[0]?.[0] ?? 0),
    items: spans.map((span) => xml.slice(...span)),
    tail: xml.slice(spans.at(-1)?.[1] ?? 0),
  };
}

export function joinListing({ head, items, tail }: Listing, nextToken?: string): string {
  const token = nextToken ? `<nextToken>${nextToken}</nextToken>` : "";
  return head + items.join("") + tail.replace(/<\/\w+>\s*$/, (rootEnd) => token + rootEnd);
}

export function textsOf(xml: string, element: string): string[] {
  return [...xml.matchAll(new RegExp(`<${element}>([^<]*)<`, "g"))].map((match) => match[1]);
}

export function errorXml(code: string, message: string): string {
  return `<Response><Errors><Error><Code>${code}</Code><Message>${message}</Message></Error></Errors><RequestID>0</RequestID></Response>`;
}
