import type { Entry } from "./entries.ts";

/** Tasks that are drawn as one. They all had the same kind of outcome. */
export interface Box {
  readonly members: readonly [Entry, ...Entry[]];
  readonly needs: Set<Box>;
}

/** Past these, a drawing says little and its layout takes seconds. */
const MOST = { boxes: 150, crossings: 1_200 };
/** A graph this small is drawn task by task. */
const SMALL = 40;
const LEAST_FOLDED = 4;

const ids = (entries: readonly Entry[]): string =>
  entries
    .map(({ id }) => id)
    .sort()
    .join();

/** What makes tasks alike, from the strictest to the loosest. */
const LIKENESSES: readonly ((entry: Entry) => string)[] = [
  ({ kind, context, type, needs, neededBy }) => [kind, context, type, ids(needs), ids(neededBy)].join("\0"),
  ({ kind, context, type }) => [kind, context, type].join("\0"),
  ({ kind, context }) => [kind, context].join("\0"),
];

/** The graph in as much detail as can be taken in. */
export function fold(entries: readonly Entry[]): Box[] {
  for (const likeness of LIKENESSES) {
    const groups = [...Map.groupBy(entries, entries.length <= SMALL ? ({ id }) => String(id) : likeness).values()];
    const boxes = boxesOf(
      groups.flatMap((group) => (group.length < LEAST_FOLDED ? group.map((one) => [one]) : [group])),
    );
    if (boxes.length <= MOST.boxes && crossings(boxes) <= MOST.crossings) return boxes;
  }
  return boxesOf([...Map.groupBy(entries, ({ kind }) => kind).values()]);
}

function boxesOf(groups: readonly Entry[][]): Box[] {
  const boxes = groups.map((members) => ({ members, needs: new Set() }) as unknown as Box);
  const boxOf = new Map(boxes.flatMap((box) => box.members.map((entry) => [entry, box] as const)));
  for (const [entry, box] of boxOf) {
    for (const need of entry.needs) if (boxOf.get(need) !== box) box.needs.add(boxOf.get(need) as Box);
  }
  return boxes;
}

/** How many columns the edges pass in all, which is what a layout's time goes by. */
function crossings(boxes: readonly Box[]): number {
  const columns = new Map<Box, number>();
  const columnOf = (box: Box): number => {
    // The zero stands while its needs are followed, since folding can make a cycle.
    if (!columns.has(box)) columns.set(box, 0).set(box, Math.max(-1, ...[...box.needs].map(columnOf)) + 1);
    return columns.get(box) as number;
  };
  return boxes
    .flatMap((box) => [...box.needs].map((need) => Math.abs(columnOf(box) - columnOf(need))))
    .reduce((a, b) => a + b, 0);
}
