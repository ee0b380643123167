import { isDeepStrictEqual } from "node:util";
import { parseJson, stringifyJson } from "../json.ts";
import { getField, isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { readLastApplied } from "./last-applied.ts";
import { isStoredAs } from "./normalised.ts";
import { foldStringData, isSecret } from "./secret.ts";
import { clientSideEntries, ownedFields } from "./upgrade.ts";

/**
 * The fields whose live value is still the one last applied client-side, spelt as in the causes of a server-side
 * conflict: `.spec.containers[name="web"].image`. If all of an apply's conflicts are among them, it may be forced,
 * with the resourceVersion of `live` so that no later edit is overrun.
 */
export function forgivableFields(live: KubernetesObject): Set<string> {
  const record = readLastApplied(live);
  if (!record) return new Set();
  // Keys may hold dots, so two fields can be spelt alike. Both must pass.
  const verdicts = new Map<string, boolean>();

  function visit(path: string, owned: JsonObject, clientSide: unknown, last: unknown, value: unknown): void {
    // While the client-side manager owns a field, no other has changed it, so the server's rewriting is allowed for.
    const blanked = last === "" && isSecret(live) && path.startsWith(".data.");
    const rewritten = clientSide !== undefined && (blanked || isStoredAs(last, value, path));
    const unchanged = last !== undefined && (rewritten || isDeepStrictEqual(last, value));
    verdicts.set(path, unchanged && verdicts.get(path) !== false);
    for (const [element, children] of Object.entries(owned)) {
      const step = follow(element, last, value);
      if (!step || !isJsonObject(children)) continue;
      visit(path + step.name, children, fieldOf(clientSide, element), step.last, step.live);
    }
  }

  const owned = ownedFields(live.metadata.managedFields ?? []);
  visit("", owned, ownedFields(clientSideEntries(live)), foldStringData(record), live);
  return new Set([...verdicts].filter(([, unchanged]) => unchanged).map(([path]) => path));
}

const fieldOf = (parent: unknown, key: string) => (isJsonObject(parent) ? getField(parent, key) : undefined);

/** Takes one step of a managed field's path: `f:name` into an object, or `k:{keys}` into a list. */
function follow(element: string, last: unknown, live: unknown) {
  const argument = element.slice(2);
  if (element.startsWith("f:"))
    return { name: `.${argument}`, last: fieldOf(last, argument), live: fieldOf(live, argument) };
  if (!element.startsWith("k:") || !Array.isArray(last) || !Array.isArray(live)) return undefined;
  const keys = Object.entries(parseJson(argument) as JsonObject);
  const hasKeys = (item: unknown) => keys.every(([key, value]) => fieldOf(item, key) === value);
  // A manifest may leave a key to its default, as it does a port's protocol.
  const hasOrOmitsKeys = (item: unknown) => keys.every(([key, value]) => (fieldOf(item, key) ?? value) === value);
  return {
    name: `[${keys.map(([key, value]) => `${key}=${stringifyJson(value)}`)}]`,
    last: last.find(hasKeys) ?? last.find(hasOrOmitsKeys),
    live: live.find(hasKeys) ?? live.find(hasOrOmitsKeys),
  };
}
