import { getField, isJsonObject, type JsonObject, type KubernetesObject, type ManagedFieldsEntry } from "../object.ts";
import { LAST_APPLIED } from "./last-applied.ts";

export interface UpgradeRequest {
  contentType: "application/json-patch+json";
  body: { op: "replace"; path: string; value: unknown }[];
}

/** The entries of every manager that applied the object client-side, known by its owning the annotation. */
export function clientSideEntries(live: KubernetesObject): ManagedFieldsEntry[] {
  const updates = (live.metadata.managedFields ?? []).filter(
    (entry) => entry.operation === "Update" && !entry.subresource,
  );
  const path = ["f:metadata", "f:annotations", `f:${LAST_APPLIED}`];
  const owners = updates.filter((entry) =>
    path.reduce<unknown>((fields, key) => isJsonObject(fields) && fields[key], entry.fieldsV1),
  );
  return updates.filter((entry) => owners.some((owner) => owner.manager === entry.manager));
}

/**
 * The PATCH that hands all that was applied client-side to `manager`, or undefined if there is nothing to hand over.
 * The next server-side apply then removes the fields that it leaves out, and the annotation.
 *
 * Judge conflicts with `forgivableFields` first: a hand edit made under the client-side manager's name is handed over too.
 */
export function upgradePatch(live: KubernetesObject, manager: string): UpgradeRequest | undefined {
  const old = clientSideEntries(live);
  if (old.length === 0) return undefined;
  const entries = live.metadata.managedFields ?? [];
  const ours = entries.find((entry) => entry.manager === manager && entry.operation === "Apply" && !entry.subresource);
  const base = ours ?? old.find((entry) => entry.apiVersion === live.apiVersion) ?? old[0];
  // Field paths mean something only within one API version.
  const merged = [...(ours ? [ours] : []), ...old.filter((entry) => entry.apiVersion === base?.apiVersion)];
  const upgraded = { ...base, manager, operation: "Apply", fieldsV1: ownedFields(merged) };
  const others = entries.filter((entry) => entry !== ours && !old.includes(entry));
  return managersPatch(live, [upgraded, ...others]);
}

/** The PATCH that says who manages which fields. If the object changed since it was read, the server answers 409. */
export function managersPatch(live: KubernetesObject, entries: readonly object[]): UpgradeRequest {
  return {
    contentType: "application/json-patch+json",
    body: [
      { op: "replace", path: "/metadata/managedFields", value: entries },
      { op: "replace", path: "/metadata/resourceVersion", value: live.metadata.resourceVersion },
    ],
  };
}

/** The union of the entries' field sets. */
export function ownedFields(entries: readonly ManagedFieldsEntry[]): JsonObject {
  return entries.map((entry) => entry.fieldsV1 ?? {}).reduce(unite, {});
}

function unite(left: JsonObject, right: JsonObject): JsonObject {
  const union = { ...left, ...right };
  for (const [key, ours] of Object.entries(left)) {
    const theirs = getField(right, key);
    if (!isJsonObject(ours) || !isJsonObject(theirs)) continue;
    // An empty set owns the field itself. Beside children, that is spelt ".".
    const leaves = [ours, theirs].filter((set) => Object.keys(set).length === 0).length;
    union[key] = { ...unite(ours, theirs), ...(leaves === 1 && { ".": {} }) };
  }
  return union;
}
