/** Where a value sits inside a spec or an observed state. */
export type Path = readonly (string | number)[];

const MAX_DEPTH = 500;

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/**
 * Replaces everything that is not a list or a plain object, and copies only the branches that change.
 * The path given to `replace` is reused between calls.
 */
export function mapLeaves(
  value: unknown,
  replace: (leaf: unknown, path: Path) => unknown,
  path: (string | number)[] = [],
): unknown {
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value)) return replace(value, path);
  if (path.length > MAX_DEPTH) throw new Error(`${path[0]} contains itself, or nests more than ${MAX_DEPTH} deep`);

  const branch = value as Record<string | number, unknown>;
  let copy: typeof branch | undefined;
  for (const key of isList ? value.keys() : Object.keys(value)) {
    path.push(key);
    const child = mapLeaves(branch[key], replace, path);
    path.pop();
    if (Object.is(child, branch[key])) continue;
    copy ??= (isList ? [...value] : { ...value }) as typeof branch;
    copy[key] = child;
  }
  return copy ?? value;
}

export function forEachLeaf(value: unknown, visit: (leaf: unknown, path: Path) => void): void {
  mapLeaves(value, (leaf, path) => {
    visit(leaf, path);
    return leaf;
  });
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => step === path[index]);
}

/** Writes a path as in JavaScript: `ports[0].name`, `labels["app.kubernetes.io/name"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number" || !/^[\w$-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}
