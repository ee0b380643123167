import { isDeepStrictEqual } from "node:util";
import type { FieldRules, Fields } from "./field.ts";
import { isUnknown } from "./values/placeholder.ts";
import { forEachLeaf, isRecord, type Path } from "./values/tree.ts";

/** One difference between what exists and what should. An absent side is `undefined`. */
export interface Change {
  readonly path: Path;
  readonly before?: unknown;
  readonly after?: unknown;
  /** It can be made only by deleting the thing and creating it again. */
  readonly immutable?: boolean;
  /** Both sides are masked in all that the run reports. */
  readonly secret?: boolean;
}

type Comparison = Pick<FieldRules, "exact" | "unordered">;

/**
 * The differences between two values, each at the deepest path that holds it.
 * A key that `after` omits is ignored unless `exact` is set; `null` asks for no value.
 */
export function diffValues(before: unknown, after: unknown, rules: Comparison = {}, path: Path = []): Change[] {
  if (before === after || (after === undefined && !rules.exact)) return [];
  if (after === undefined || after === null) return before === undefined || before === null ? [] : [{ path, before }];

  const inner = { exact: rules.exact };
  if (isRecord(before) && isRecord(after)) {
    const keys = new Set(Object.keys(after).concat(rules.exact ? Object.keys(before) : []));
    return [...keys].flatMap((key) => diffValues(own(before, key), own(after, key), inner, [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    if (rules.unordered) return sameMembers(before, after, inner) ? [] : [{ path, before, after }];
    return after.flatMap((item, index) => diffValues(before[index], item, inner, [...path, index]));
  }
  if (before instanceof Uint8Array && after instanceof Uint8Array && Buffer.compare(before, after) === 0) return [];
  if (before === undefined && isRecord(after) && Object.values(after).includes(null)) {
    return diffValues({}, after, inner, path);
  }
  return isDeepStrictEqual(before, after) ? [] : [{ path, before, after }];
}

/** Compares a spec with the observed state's fields of the same names, by each field's rules. */
export function diffFields(
  fields: Fields,
  spec: Readonly<Record<string, unknown>>,
  actual: object | undefined,
): Change[] {
  return Object.entries(fields).flatMap(([name, { rules = {} }]) => {
    if (spec[name] === undefined || rules.compare === false) return [];
    const before = normalized((actual as Record<string, unknown> | undefined)?.[name], rules);
    const after = normalized(spec[name], rules);
    // Many systems do not return an empty string, list or map.
    if (actual && isEmpty(before) && isEmpty(after)) return [];

    const changes = diffValues(before, after, rules, [name]);
    return actual && rules.immutable ? changes.map((change) => ({ ...change, immutable: true })) : changes;
  });
}

export function containsUnknown(value: unknown): boolean {
  let found = false;
  forEachLeaf(value, (leaf) => {
    found ||= isUnknown(leaf);
  });
  return found;
}

function normalized(value: unknown, { normalize }: FieldRules): unknown {
  if (!normalize || value === undefined || value === null || containsUnknown(value)) return value;
  return normalize(value as never);
}

function own(record: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value) || isRecord(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === "";
}

function sameMembers(before: unknown[], after: unknown[], rules: Comparison): boolean {
  if ([...before, ...after].every((item) => typeof item === "string")) {
    return isDeepStrictEqual(before.toSorted(), after.toSorted());
  }
  if (after.every((item, index) => diffValues(before[index], item, rules).length === 0)) return true;
  // A desired item that omits fields can fit several observed ones, so an earlier pairing may have to give way.
  const pairedWith = new Map<number, unknown>();
  const pair = (item: unknown, tried: Set<number>): boolean =>
    before.some((candidate, index) => {
      if (tried.has(index) || diffValues(candidate, item, rules).length > 0) return false;
      tried.add(index);
      if (pairedWith.has(index) && !pair(pairedWith.get(index), tried)) return false;
      pairedWith.set(index, item);
      return true;
    });
  return after.every((item) => pair(item, new Set()));
}
