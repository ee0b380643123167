/**
 * Sorts items so that each comes after those it needs. An edge that would close a cycle is passed to `onCycle`, as the
 * path around the cycle, and then ignored. It keeps its own stack, as a chain can be longer than the call stack.
 */
export function sortByNeeds<Item>(
  items: Iterable<Item>,
  needsOf: (item: Item) => readonly Item[],
  onCycle: (path: Item[]) => void = () => {},
): Item[] {
  const sorted: Item[] = [];
  const isDone = new Map<Item, boolean>();
  const stack: { item: Item; next: number }[] = [];
  const enter = (item: Item): void => {
    isDone.set(item, false);
    stack.push({ item, next: 0 });
  };

  for (const root of items) {
    if (!isDone.has(root)) enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const need = needsOf(top.item)[top.next++];
      if (need === undefined) {
        isDone.set(top.item, true);
        sorted.push(top.item);
        stack.pop();
      } else if (!isDone.has(need)) {
        enter(need);
      } else if (!isDone.get(need)) {
        const path = stack.map(({ item }) => item);
        onCycle([...path.slice(path.indexOf(need)), need]);
      }
    }
  }
  return sorted;
}

/** Visits each item as soon as the ones it needs have been visited. It waits only for needs that are sorted before it. */
export function visitInOrder<Item>(
  sorted: readonly Item[],
  needsOf: (item: Item) => readonly Item[],
  visit: (item: Item) => Promise<void>,
): Promise<void> {
  interface Entry {
    readonly item: Item;
    readonly dependents: Entry[];
    waitingFor: number;
  }
  const entries = new Map<Item, Entry>();
  for (const item of sorted) {
    const entry: Entry = { item, dependents: [], waitingFor: 0 };
    for (const need of needsOf(item)) if (entries.get(need)?.dependents.push(entry)) entry.waitingFor++;
    entries.set(item, entry);
  }

  return new Promise((resolve, reject) => {
    let remaining = entries.size;
    const start = ({ item, dependents }: Entry): void => {
      visit(item).then(() => {
        for (const dependent of dependents) if (--dependent.waitingFor === 0) start(dependent);
        if (--remaining === 0) resolve();
      }, reject);
    };
    if (remaining === 0) resolve();
    for (const entry of entries.values()) if (entry.waitingFor === 0) start(entry);
  });
}
