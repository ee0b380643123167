import { annotation, DEPENDS_ON, MUTATION, PRESENCE } from "../annotations.ts";
import { type ObjectId, objectKey } from "../id.ts";
import { compilePath, type Query } from "../jsonpath.ts";
import { groupOf, isJsonObject, type KubernetesObject } from "../object.ts";

/** One entry of an apply-time-mutation annotation. */
export interface Mutation {
  readonly source: ObjectId;
  readonly sourcePath: string;
  readonly targetPath: string;
  readonly findSource: Query;
  readonly findTarget: Query;
  readonly token: string | undefined;
}

const REFERENCE = /^([^/\s]*)\/(?:namespaces\/([^/\s]+)\/)?([^/\s]+)\/([^/]+)$/;

export function parseDependsOn(object: KubernetesObject): ObjectId[] {
  const text = annotation(object, DEPENDS_ON);
  if (!text?.trim()) return [];
  const seen = new Set<string>();
  return text.split(",").map((item) => {
    const [, group = "", namespace = "", kind, name] = REFERENCE.exec(item.trim()) ?? [];
    if (!kind || !name) {
      throw new Error(
        `${DEPENDS_ON}: ${JSON.stringify(item.trim())} is neither group/Kind/name nor group/namespaces/NAMESPACE/Kind/name`,
      );
    }
    const id = { group, kind, namespace, name };
    if (seen.has(objectKey(id))) throw new Error(`${DEPENDS_ON} names ${objectKey(id)} twice`);
    seen.add(objectKey(id));
    return id;
  });
}

/** `place` fills in the namespace of a source that names none. */
export async function parseMutations(object: KubernetesObject, place: (id: ObjectId) => ObjectId): Promise<Mutation[]> {
  const text = annotation(object, MUTATION);
  if (text === undefined) return [];
  const { parseYaml } = await import("../manifest/index.ts");
  try {
    const entries = parseYaml(text) ?? [];
    if (!Array.isArray(entries)) throw new Error("must be a list");
    return await Promise.all(entries.map((entry) => parseMutation(entry, place)));
  } catch (error) {
    throw new Error(`${MUTATION}: ${(error as Error).message}`);
  }
}

async function parseMutation(entry: unknown, place: (id: ObjectId) => ObjectId): Promise<Mutation> {
  const text = (holder: unknown, field: string, fallback?: string): string => {
    const value = (isJsonObject(holder) ? holder[field] : undefined) ?? fallback;
    if (typeof value === "string" && (value || fallback !== undefined)) return value;
    throw new Error(`each entry needs ${holder === entry ? "" : "sourceRef."}${field}, as a string`);
  };
  const sourcePath = text(entry, "sourcePath");
  const targetPath = text(entry, "targetPath");
  const { sourceRef } = entry as { sourceRef?: unknown };
  const source = place({
    group: text(sourceRef, "group", "") || groupOf(text(sourceRef, "apiVersion", "")),
    kind: text(sourceRef, "kind"),
    namespace: text(sourceRef, "namespace", ""),
    name: text(sourceRef, "name"),
  });
  const [findSource, findTarget] = await Promise.all([compilePath(sourcePath), compilePath(targetPath)]);
  return { source, sourcePath, targetPath, findSource, findTarget, token: text(entry, "token", "") || undefined };
}

/** A misspelt PreventDeletion must not pass for no protection. */
export function checkPresence(object: KubernetesObject): void {
  const presence = annotation(object, PRESENCE);
  if (presence === undefined || ["EnsureExists", "EnsureDoesNotExist", "PreventDeletion"].includes(presence)) return;
  throw new Error(`${PRESENCE} must be EnsureDoesNotExist or PreventDeletion, not ${JSON.stringify(presence)}`);
}

/** The keys that a live object's annotations name. What cannot be read orders nothing. */
export async function recordedDependencies(
  live: KubernetesObject,
  place: (id: ObjectId) => ObjectId,
): Promise<string[]> {
  const read = async (): Promise<ObjectId[]> => [
    ...parseDependsOn(live),
    ...(await parseMutations(live, place)).map(({ source }) => source),
  ];
  return (await read().catch(() => [])).map(objectKey);
}
