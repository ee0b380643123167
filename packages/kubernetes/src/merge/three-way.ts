import { isDeepStrictEqual } from "node:util";
import { getField, isJsonObject, type JsonObject, setField } from "../object.ts";
import type { PatchSchema } from "./openapi.ts";

/** One place in the object: as last applied, as the manifest now wants it, and as it is on the server. */
interface Versions<T> {
  last: T;
  next: T;
  live: T;
}

interface Place {
  path: string;
  schema: PatchSchema | undefined;
  strategic: boolean;
}

/**
 * The patch that sets what the manifest declares and removes what it no longer declares, leaving all else alone: a
 * strategic merge patch with a schema, a JSON merge patch without. It is kubectl's, less the parts with no effect.
 */
export function threeWayPatch(versions: Versions<JsonObject>, schema: PatchSchema | undefined): JsonObject {
  return patchObject(versions, { path: "", schema, strategic: schema !== undefined });
}

const isEmpty = (object: JsonObject) => Object.keys(object).length === 0;
const asObject = (value: unknown) => (isJsonObject(value) ? value : {});
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function patchObject(versions: Versions<JsonObject>, place: Place): JsonObject {
  const patch: JsonObject = {};
  for (const key of new Set([...Object.keys(versions.next), ...Object.keys(versions.last)])) {
    const [last, next, live] = [versions.last, versions.next, versions.live].map((object) => getField(object, key));
    const schema = place.schema?.field(key);
    const inner = { ...place, path: `${place.path}.${key}`, schema };
    if (next === undefined || next === null) {
      // In a custom resource, kubectl acts on an explicit null only the first time it is applied.
      const removes = next === null ? place.strategic || last !== null : last !== undefined;
      if (removes && live !== undefined && (live !== null || next === undefined)) setField(patch, key, null);
    } else if (isJsonObject(next) && isJsonObject(live) && !schema?.strategies.includes("replace")) {
      const changes = patchObject({ last: asObject(last), next, live }, inner);
      if (!isEmpty(changes)) setField(patch, key, changes);
    } else if (Array.isArray(next) && schema?.strategies.includes("merge")) {
      Object.assign(patch, patchList(key, { last: asList(last), next, live: asList(live) }, inner));
    } else if (!isDeepStrictEqual(next, live)) setField(patch, key, next);
  }
  return place.schema?.strategies.includes("retainKeys") ? retainingKeys(patch, versions) : patch;
}

/** In a union, such as a volume's source, the fields that the manifest does not name must go, whoever set them. */
function retainingKeys(patch: JsonObject, { next, live }: Versions<JsonObject>): JsonObject {
  const named = Object.keys(next).filter((key) => next[key] !== null && next[key] !== undefined);
  const hasOthers = Object.keys(live).some((key) => live[key] !== null && !named.includes(key));
  return named.length > 0 && (hasOthers || !isEmpty(patch)) ? { ...patch, $retainKeys: named.sort() } : patch;
}

/** The fields to add to the parent's patch for a list that is merged item by item. */
function patchList(name: string, versions: Versions<unknown[]>, place: Place): JsonObject {
  const mergeKey = place.schema?.mergeKey;
  const idOf = (item: unknown) => (mergeKey === undefined ? item : asObject(item)[mergeKey]);
  const stub = (id: unknown) => (mergeKey === undefined ? id : { [mergeKey]: id });
  const ids = versions.next.map(idOf);
  if (versions.live.length === 0) return ids.length > 0 ? { [name]: versions.next } : {};
  if (mergeKey !== undefined && ids.includes(undefined)) {
    throw new Error(
      `${place.path.slice(1)}[${ids.indexOf(undefined)}] has no "${mergeKey}", by which the list is merged`,
    );
  }

  const [last, next, live] = [
    Map.groupBy(versions.last, idOf),
    Map.groupBy(versions.next, idOf),
    Map.groupBy(versions.live, idOf),
  ];
  const removed = [...last].filter(([id, items]) => live.has(id) && items.length > (next.get(id)?.length ?? 0));
  const changed = [...next].flatMap(([id, items]) =>
    items.flatMap((item, twin) => {
      const liveItem = live.get(id)?.[twin];
      if (liveItem === undefined) return [item];
      if (!isJsonObject(item) || !isJsonObject(liveItem)) return [];
      const inner = { ...place, path: `${place.path}[${mergeKey}=${id}]` };
      const changes = patchObject({ last: asObject(last.get(id)?.[twin]), next: item, live: liveItem }, inner);
      return isEmpty(changes) ? [] : [{ ...changes, ...asObject(stub(id)) }];
    }),
  );
  const liveOrder = versions.live.map(idOf).filter((id) => next.has(id));
  // kubectl sorts a live list of scalars before it compares, so a sorted list in the manifest never reorders one.
  const sortsAlike = mergeKey === undefined && isDeepStrictEqual(versions.live.toSorted(), ids);
  if (changed.length === 0 && removed.length === 0 && (sortsAlike || isDeepStrictEqual(liveOrder, ids))) return {};

  const gone = removed.map(([id]) => id);
  const isShared = (id: unknown) => [last, next].some((groups) => (groups.get(id)?.length ?? 0) > 1);
  if (mergeKey !== undefined && [...gone, ...changed.map(idOf)].some(isShared)) {
    // A patch cannot address one of two items with the same key: kubectl's would delete or overwrite the other.
    const foreign = versions.live.filter((item) => !last.has(idOf(item)) && !next.has(idOf(item)));
    return { [name]: [...versions.next, ...foreign, { $patch: "replace" }] };
  }
  const deletions = mergeKey === undefined ? [] : gone.map((id) => ({ $patch: "delete", [mergeKey]: id }));
  const lists = {
    [name]: [...changed, ...deletions],
    [`$deleteFromPrimitiveList/${name}`]: mergeKey === undefined ? gone : [],
    [`$setElementOrder/${name}`]: ids.map(stub),
  };
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}

/** Items may share a key, as port 53 does over TCP and UDP. They are paired off in order. */
