import { Skip, TryAgainLater } from "@taskwright/core";
import { annotation } from "../annotations.ts";
import { type Ctx, sceneOf } from "../applier.ts";
import { GroupUnavailable, isApiError, UnknownKind } from "../client/errors.ts";
import type { Resource } from "../client/index.ts";
import { isDenied, PATIENTLY } from "../failures.ts";
import { idOf, objectKey, typeOf } from "../id.ts";
import { isOurs } from "../inventory/policy.ts";
import type { KubernetesObject, OwnerReference } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import { asStored } from "../versions.ts";

/** Keeps a Namespace that holds anything which this run is not deleting anyway. */
export async function checkNamespaceEmpty(ctx: Ctx, namespace: string, keepsVolumes: boolean): Promise<void> {
  const { client, inventory } = sceneOf(ctx);
  const { resources, unavailable } = await client.discovery.refresh(ctx);
  const isOurApi = (apiVersion: string): boolean =>
    inventory.listed.has(`APIService/${apiVersion.split("/").reverse().join(".")}`);
  // Metrics are computed on request, so that API holds nothing.
  const blind = unavailable.find((apiVersion) => !isOurApi(apiVersion) && !/(^|\.)metrics\.k8s\.io\//.test(apiVersion));
  if (blind) throw new Skip(`kept, since the API ${blind} is unavailable and may have objects in it`);

  const stored = resources.filter(
    ({ namespaced, kind, verbs }) =>
      namespaced && kind !== "Event" && verbs.includes("list") && verbs.includes("delete"),
  );
  const preferred = [...Map.groupBy(stored, typeOf).values()].flatMap((versions) => versions.slice(0, 1));
  const objects = (await Promise.all(preferred.map((resource) => listAll(ctx, resource, namespace)))).flat();
  const claim =
    keepsVolumes &&
    objects.find((object) => typeOf(idOf(object)) === "PersistentVolumeClaim" && !object.metadata.deletionTimestamp);
  if (claim)
    throw new Skip(`kept, since it holds ${keyOf(claim)}, which may hold data; see pruneVolumes (--prune-volumes)`);
  await checkAllGo(ctx, objects, "it holds");
}

/** The same for a CRD, whose deletion takes every object of its kind. */
export async function checkDefinitionEmpty(ctx: Ctx, crd: KubernetesObject): Promise<void> {
  const kind = { group: String(at(crd, "spec.group")), kind: String(at(crd, "status.acceptedNames.kind")) };
  const resource = await sceneOf(ctx).client.discovery.find(kind);
  if (resource && `${resource.plural}.${resource.group}` === crd.metadata.name) {
    return checkAllGo(ctx, await listAll(ctx, resource, undefined), "it defines");
  }
  const conditions = (at(crd, "status.conditions") ?? []) as { type: string; status: string }[];
  if (conditions.some(({ type, status }) => type === "Established" && status === "True")) {
    throw new Skip("kept, since it serves no version in which to look for its objects");
  }
}

const keyOf = (object: KubernetesObject): string => objectKey(idOf(object));

async function listAll(ctx: Ctx, resource: Resource, namespace: string | undefined): Promise<KubernetesObject[]> {
  const { client } = sceneOf(ctx);
  try {
    return (await client.list(await asStored(client, resource), { namespace, metadataOnly: true, signal: ctx.signal }))
      .items;
  } catch (error) {
    // If its CRD has just been deleted, the next attempt no longer asks. A proxy's 404 proves nothing.
    if (isApiError(error, 404) && ctx.attempt < PATIENTLY) throw new TryAgainLater(error.message);
    throw isDenied(error)
      ? new Skip(`kept, since it may hold ${resource.plural} of others: ${(error as Error).message}`)
      : error;
  }
}

async function checkAllGo(ctx: Ctx, objects: readonly KubernetesObject[], relation: string): Promise<void> {
  const scene = sceneOf(ctx);
  const { client, inventory, unwanted } = scene;
  const byUid = new Map(objects.map((object) => [object.metadata.uid, object]));
  const owners = new Map<string, Promise<KubernetesObject | undefined>>();

  async function fetchOwner({ apiVersion, kind, name, uid }: OwnerReference, namespace: string | undefined) {
    const id = idOf({ apiVersion, kind, metadata: { name } });
    const resource = await client.discovery.find(id);
    // The kind of an owner of ours may just have gone with its CRD. Of any other, we cannot tell.
    const wasOurs = [id, { ...id, namespace: namespace ?? "" }].some((each) => inventory.listed.has(objectKey(each)));
    if (!resource && wasOurs) return undefined;
    if (!resource || (resource.namespaced && !namespace))
      throw new UnknownKind(`cannot look up the owner ${kind}/${name}`);
    const owner = await client.get(resource, { name, namespace }, { metadataOnly: true, signal: ctx.signal });
    return owner?.metadata.uid === uid ? owner : undefined;
  }

  async function ownerGoes(reference: OwnerReference, child: KubernetesObject, path: readonly KubernetesObject[]) {
    if (!byUid.has(reference.uid) && !owners.has(reference.uid))
      owners.set(reference.uid, fetchOwner(reference, child.metadata.namespace));
    try {
      const owner = byUid.get(reference.uid) ?? (await owners.get(reference.uid));
      return !owner || (!path.includes(owner) && (await goes(owner, [...path, owner])));
    } catch (error) {
      if (isDenied(error) || error instanceof GroupUnavailable || error instanceof UnknownKind) return false;
      throw error;
    }
  }

  /** Whether it is ours and being deleted, is the child of such an object, or came with the Namespace. */
  async function goes(object: KubernetesObject, path: readonly KubernetesObject[]): Promise<boolean> {
    const key = keyOf(object);
    const { deletionTimestamp, ownerReferences = [] } = object.metadata;
    if (deletionTimestamp || key === inventory.key) return true;
    if (isOurs(scene, object) && (inventory.listed.has(key) || unwanted.has(key))) return isDeleted(ctx, key);
    if (ownerReferences.length === 0) return isClusterMade(object, (other) => ctx.outcome(other)?.status === "deleted");
    for (const reference of ownerReferences) if (!(await ownerGoes(reference, object, path))) return false;
    return true;
  }

  const staying: string[] = [];
  for (const object of objects) if (!(await goes(object, [object]))) staying.push(keyOf(object));
  if (staying.length === 0) return;
  const more = staying.length > 3 ? ` and ${staying.length - 3} more` : "";
  throw new Skip(
    `kept, since ${relation} objects that are not ours to delete: ${staying.slice(0, 3).join(", ")}${more}`,
  );
}

/** An owner may live elsewhere, so the order of deletion does not promise that its turn has come. */
function isDeleted(ctx: Ctx, key: string): boolean {
  const outcome = ctx.outcome(key);
  if (!outcome && ctx.attempt < PATIENTLY) throw new TryAgainLater(`waits for the deletion of ${key}`);
  return outcome?.status === "deleted";
}

/** What controllers add without an owner reference. */
function isClusterMade(object: KubernetesObject, wasDeleted: (key: string) => boolean): boolean {
  const { name, namespace } = object.metadata;
  const type = typeOf(idOf(object));
  if (type === "Endpoints") return wasDeleted(`Service/${namespace}/${name}`);
  if (type === "Secret") {
    const account = annotation(object, "kubernetes.io/service-account.name");
    const isGenerated = account !== undefined && name.startsWith(`${account}-token-`);
    return isGenerated && (account === "default" || wasDeleted(`ServiceAccount/${namespace}/${account}`));
  }
  return ["ServiceAccount/default", "ConfigMap/kube-root-ca.crt"].includes(`${type}/${name}`);
}
