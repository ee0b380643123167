import { getField, isJsonObject } from "../object.ts";

const HOLDS_QUANTITY = /\.(limits|requests|hard|capacity|overhead|target)\.|\.(sizeLimit|divisor)$|^\.spec\.limits/;
const QUANTITY = /^([-+]?[\d.]+(?:[eE][-+]?\d+)?)(?:([KMGTPE])i|([numkMGTPE]))?$/;

/** Whether the server could have stored `applied` as `live`: it adds defaults, drops zeros and respells quantities. */
export function isStoredAs(applied: unknown, live: unknown, path: string): boolean {
  if (applied === live || applied === null) return true;
  if (Array.isArray(applied)) {
    const items = live ?? [];
    if (!Array.isArray(items) || items.length !== applied.length) return false;
    return applied.every((item, index) => isStoredAs(item, items[index], path));
  }
  if (isJsonObject(applied)) {
    const fields = live ?? {};
    if (!isJsonObject(fields)) return false;
    return Object.keys(applied).every((key) => isStoredAs(applied[key], getField(fields, key), `${path}.${key}`));
  }
  if (live === undefined) return !applied;
  return HOLDS_QUANTITY.test(path) && amount(applied) === amount(live);
}

/** A quantity as a number, rounded past the error of the multiplication; NaN, which equals nothing, for other text. */
function amount(quantity: unknown): number {
  const [, digits, binary, decimal] = QUANTITY.exec(String(quantity)) ?? [];
  if (binary) return Number((Number(digits) * 1024 ** " KMGTPE".indexOf(binary)).toPrecision(15));
  return Number((Number(digits) * 1000 ** ("num kMGTPE".indexOf(decimal ?? " ") - 3)).toPrecision(15));
}
