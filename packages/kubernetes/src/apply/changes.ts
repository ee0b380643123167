import { isDeepStrictEqual } from "node:util";
import { type Change, diffValues, isUnknown, type Path } from "@taskwright/core";
import { annotation } from "../annotations.ts";
import { LAST_APPLIED } from "../merge/index.ts";
import { isStoredAs } from "../merge/normalised.ts";
import { isSecret } from "../merge/secret.ts";
import { getField, isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { isSecretField } from "../scrub.ts";

/** The fields that a manager holds by server-side apply. */
export function appliedFields({ metadata }: KubernetesObject, manager: string): JsonObject | undefined {
  return metadata.managedFields?.find(
    (each) => each.manager === manager && each.operation === "Apply" && !each.subresource,
  )?.fieldsV1;
}

/** How the result of a server's dry run differs from the live object. */
export function serverChanges(live: KubernetesObject, result: KubernetesObject, manager: string): Change[] {
  const changes = diffValues(comparable(live), comparable(result), { exact: true });
  if (changes.length > 0) return changes;

  // Bookkeeping is shown only when it is the whole reason for a write. A record may hold secrets, so never its text.
  const [before, after] = [live, result].map((each) => annotation(each, LAST_APPLIED));
  if (before !== after) {
    const path = ["metadata", "annotations", LAST_APPLIED];
    return [{ path, before: before && "(an earlier manifest)", after: after && "(this manifest)" }];
  }
  if (isDeepStrictEqual(appliedFields(live, manager), appliedFields(result, manager))) return [];
  return [{ path: ["metadata", "managedFields"], after: `(${manager} manages the fields of this manifest)` }];
}

function comparable(object: KubernetesObject): JsonObject {
  const { managedFields: _fields, resourceVersion: _version, generation: _generation, ...metadata } = object.metadata;
  const { [LAST_APPLIED]: _record, ...annotations } = metadata.annotations ?? {};
  return { ...(isSecret(object) && { data: {} }), ...object, metadata: { labels: {}, ...metadata, annotations } };
}

/** Where the live object lacks what the manifest says, as far as can be told without the server. It sees no removals. */
export function localChanges(wanted: unknown, live: unknown, path: Path = []): Change[] {
  if (wanted === undefined) return [];
  if (isUnknown(wanted)) return [{ path, before: live, after: wanted }];
  if (isJsonObject(wanted) && (live === undefined || isJsonObject(live))) {
    return Object.keys(wanted).flatMap((key) => localChanges(wanted[key], live && getField(live, key), [...path, key]));
  }
  if (Array.isArray(wanted) && Array.isArray(live) && wanted.length === live.length) {
    return wanted.flatMap((item, index) => localChanges(item, live[index], [...path, index]));
  }
  const fieldPath = path.map((step) => (typeof step === "string" ? `.${step}` : "")).join("");
  return isStoredAs(wanted, live, fieldPath) ? [] : [{ path, before: live, after: wanted }];
}

/** A creation is told by its key, unless the whole manifest is asked for. */
export function creationChanges(manifest: KubernetesObject, isFull: boolean): Change[] {
  if (!isFull) return [];
  return Object.entries(manifest).flatMap(([field, value]): Change[] => {
    if (value === undefined || value === null) return [];
    if (!isSecretField(manifest, field) || !isJsonObject(value) || isUnknown(value))
      return [{ path: [field], after: value }];
    return Object.entries(value).map(([key, after]) => ({ path: [field, key], after }));
  });
}

export function flagSecrets(manifest: KubernetesObject, changes: readonly Change[]): Change[] {
  return changes.map((change) => (isSecretField(manifest, change.path[0]) ? { ...change, secret: true } : change));
}
