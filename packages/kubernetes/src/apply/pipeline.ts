import { containsUnknown, isUnknown, Skip } from "@taskwright/core";
import { OWNER } from "../annotations.ts";
import { type Ctx, sceneOf } from "../applier.ts";
import { idOf, objectKey } from "../id.ts";
import { refusalOf } from "../inventory/policy.ts";
import { foldStringData, LAST_APPLIED } from "../merge/index.ts";
import { isJsonObject, type KubernetesObject } from "../object.ts";
import type { Member } from "../set/member.ts";
import { mutate } from "./mutation.ts";

/** What the server sets, and an exported manifest still carries. */
const SERVER_FIELDS = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];

/** What kustomize and kpt note about the file that an object came from. */
const FILE_NOTES = /^(internal\.config\.kubernetes\.io\/.*|config\.kubernetes\.io\/(path|index)|config\.k8s\.io\/id)$/;

/** The manifest in its namespace, without what only described its file or an earlier life. */
export function cleaned(object: KubernetesObject, { id }: Member): KubernetesObject {
  const metadata = { ...object.metadata, namespace: id.namespace || undefined };
  for (const field of SERVER_FIELDS) Reflect.deleteProperty(metadata, field);
  if (metadata.annotations && !isUnknown(metadata.annotations)) {
    const kept = Object.entries(metadata.annotations).filter(([key]) => key !== LAST_APPLIED && !FILE_NOTES.test(key));
    metadata.annotations = Object.fromEntries(kept);
  }
  return { ...object, metadata };
}

/** Throws if the policy, a dependency or one of the user's filters keeps the object from being applied. */
export async function filter(ctx: Ctx, member: Member, object: KubernetesObject, live: KubernetesObject | undefined) {
  const scene = sceneOf(ctx);
  const refusal = live && refusalOf(scene, live);
  if (refusal && scene.added.has(member.key)) scene.strangers.add(member.key);
  if (refusal) throw refusal;
  for (const key of member.dependsOn) {
    if (!scene.members.has(key)) throw new Skip(`it depends on ${key}, which is no longer declared`);
    if (ctx.mayWrite(key) && ctx.outcome(key)?.status === "skipped")
      throw new Skip(`it depends on ${key}, which was skipped`);
  }
  for (const each of scene.options.filters ?? []) {
    await each({ action: "apply", id: member.id, object, live, dryRun: ctx.dryRun });
  }
}

/** Runs the mutations and the user's mutators. */
export async function mutated(
  ctx: Ctx,
  member: Member,
  object: KubernetesObject,
  live: KubernetesObject | undefined,
): Promise<KubernetesObject> {
  const { mutators = [] } = sceneOf(ctx).options;
  if (member.mutations.length + mutators.length === 0) return foldStringData(object);
  let result = copy(object) as KubernetesObject;
  await mutate(ctx, member, result);
  // A mutator is promised real values.
  for (const mutator of containsUnknown(result) ? [] : mutators) {
    result = (await mutator(result, { id: member.id, live, dryRun: ctx.dryRun })) ?? result;
    if (!result.metadata || result.apiVersion !== object.apiVersion || objectKey(idOf(result)) !== member.key) {
      throw new Error("a mutator changed its apiVersion, kind, namespace or name");
    }
  }
  if (objectKey(idOf(result)) !== member.key) throw new Error("a mutation changed its kind, namespace or name");
  return foldStringData(result);
}

export function withOwner(object: KubernetesObject, owner: string): KubernetesObject {
  const { annotations } = object.metadata;
  if (isUnknown(annotations)) return object;
  return { ...object, metadata: { ...object.metadata, annotations: { ...annotations, [OWNER]: owner } } };
}

/** `structuredClone` would turn the mark of an unknown value into an ordinary object. */
function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (!isJsonObject(value) || isUnknown(value) || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
}
