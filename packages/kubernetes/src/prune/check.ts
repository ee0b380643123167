import { Skip } from "@taskwright/core";
import { annotation, keptBy, OWNER, PRESENCE } from "../annotations.ts";
import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import type { Found } from "../apply/found.ts";
import { managerOf } from "../apply/write.ts";
import { CRD, nameOf, type ObjectId, parseObjectKey, typeOf } from "../id.ts";
import { hasLeft } from "../inventory/close.ts";
import { describeEntry } from "../inventory/format.ts";
import { holdLock } from "../inventory/hold.ts";
import { homeKey } from "../inventory/home.ts";
import { isOurs, refusalOf } from "../inventory/policy.ts";
import type { Member } from "../set/member.ts";
import { checkChildren } from "./children.ts";
import { checkDefinitionEmpty, checkNamespaceEmpty } from "./contents.ts";

export interface Doomed {
  readonly key: string;
  readonly actual: Found;
}

/** The prune filters. They throw `Skip` to keep the object, and any other error to refuse its deletion. */
export async function checkDelete(ctx: Ctx, { key, actual }: Doomed): Promise<void> {
  const scene = sceneOf(ctx);
  const { live } = actual;
  const id = parseObjectKey(key);
  const isApply = ctx.operation === "apply";
  const isReplacement = isApply && scene.members.has(key);
  const isPrune = isApply && !isReplacement;

  if (isPrune && scene.incomplete) throw new Skip("kept, since some of the input could not be read");
  if (isPrune) await checkAlias(scene, key, id, actual);
  checkSame(scene, key, actual);
  if ([live, scene.members.get(key)?.declared].some((each) => annotation(each, PRESENCE) === "PreventDeletion")) {
    throw new Skip(`kept by its annotation ${PRESENCE}: PreventDeletion`);
  }
  const keeper = keptBy(live);
  if (keeper && !isReplacement) await release(ctx, key, id, actual);
  if (keeper)
    throw new Skip(`kept by its annotation ${keeper}${isReplacement ? "" : ", and released from the inventory"}`);
  checkOwner(scene, key, id, actual, isReplacement);

  if (key === homeKey(scene.inventory)) checkHome(ctx, key);
  const dependent = isApply ? scene.neededBy.get(key) : undefined;
  const isContainer = typeOf(id) === "Namespace" || typeOf(id) === CRD;
  if (dependent && (isPrune || isContainer)) throw new Skip(`still needed by ${dependent}`);
  const keepsVolumes = isApply && !scene.options.pruneVolumes;
  if (keepsVolumes && ["PersistentVolumeClaim", "PersistentVolume"].includes(typeOf(id))) {
    throw new Skip("kept, since it may hold data; pruneVolumes (--prune-volumes) deletes it");
  }
  if (!live.metadata.deletionTimestamp) {
    if (isReplacement || (isPrune && scene.options.propagationPolicy !== "Orphan"))
      await checkChildren(ctx, live, keepsVolumes);
    if (typeOf(id) === "Namespace") await checkNamespaceEmpty(ctx, id.name, keepsVolumes);
    if (typeOf(id) === CRD) await checkDefinitionEmpty(ctx, live);
  }
  for (const filter of scene.options.filters ?? [])
    await filter({ action: "delete", id, object: live, live, dryRun: ctx.dryRun });
}

const namesakes = new WeakMap<Scene, Map<string, Member[]>>();

/** One object can be served in two groups, so a manifest that moves to the other leaves an entry for the same object. */
async function checkAlias(scene: Scene, key: string, id: ObjectId, { uid }: Found): Promise<void> {
  const nameIn = (each: ObjectId): string => `${each.kind}/${nameOf(each)}`;
  const index = namesakes.get(scene) ?? Map.groupBy(scene.members.values(), (member) => nameIn(member.id));
  namesakes.set(scene, index);
  for (const other of index.get(nameIn(id)) ?? []) {
    const resource = await scene.client.discovery.find(other.id);
    if (!resource || (await scene.live.read(resource, other.id))?.metadata.uid !== uid) continue;
    if (scene.inventory.listed.has(other.key)) scene.released.add(key);
    throw new Skip(`kept, since it is the same object as ${other.key}`);
  }
}

function checkSame(scene: Scene, key: string, { uid, live }: Found): void {
  if (!scene.doomed.has(key)) scene.doomed.set(key, uid);
  if (scene.doomed.get(key) === uid) return;
  if (!isOurs(scene, live)) scene.released.add(key);
  throw new Skip("kept, since someone has just put another object in its place");
}

function checkOwner(scene: Scene, key: string, id: ObjectId, { live }: Found, isReplacement: boolean): void {
  if (isOurs(scene, live)) return;
  if (isReplacement) throw new Skip("it is not marked as ours");
  if (scene.unwanted.has(key)) {
    scene.released.add(key);
    throw new Skip("kept, since it is not ours");
  }
  const refusal = refusalOf(
    scene,
    live,
    ` and delete it. To leave it, remove ${describeEntry(id)} in ${scene.inventory}`,
  );
  if (refusal) throw refusal;
}

function checkHome(ctx: Ctx, key: string): void {
  const { inventory } = sceneOf(ctx);
  if (ctx.operation === "apply") throw new Skip(`kept, since it holds ${inventory}`);
  const remaining = [...inventory.listed.keys()].find((other) => other !== key && !hasLeft(ctx, other));
  if (remaining) throw new Skip(`kept, since it holds ${inventory}, which still lists ${remaining}`);
}

/** Takes our mark off the object, and has the inventory forget it. */
async function release(ctx: Ctx, key: string, id: ObjectId, { resource, live }: Found): Promise<void> {
  const scene = sceneOf(ctx);
  if (!ctx.dryRun && isOurs(scene, live)) {
    await holdLock(scene, id, "delete");
    const metadata = { resourceVersion: live.metadata.resourceVersion, annotations: { [OWNER]: null } };
    const options = { fieldManager: managerOf(scene), signal: ctx.signal };
    scene.live.remember(resource, id, await scene.client.patch(resource, id, "merge", { metadata }, options));
  }
  scene.released.add(key);
}
