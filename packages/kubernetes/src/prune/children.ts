import { Skip } from "@taskwright/core";
import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import { idOf, objectKey, typeOf } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import { servedAmong } from "../versions.ts";

/** For each owner's uid, a declared object that names it. */
const indexes = new WeakMap<Scene, Promise<Map<string, string>>>();

/** Keeps an object whose deletion would have the garbage collector take a declared object, or volumes, along. */
export async function checkChildren(ctx: Ctx, live: KubernetesObject, keepsVolumes: boolean): Promise<void> {
  const scene = sceneOf(ctx);
  if (keepsVolumes && deletesClaims(live)) {
    throw new Skip("kept, since its claims would go with it and may hold data; see pruneVolumes (--prune-volumes)");
  }
  const index = indexes.get(scene) ?? declaredChildren(scene);
  indexes.set(scene, index);
  index.catch(() => indexes.delete(scene));
  const child = (await index).get(live.metadata.uid ?? "");
  if (child) throw new Skip(`kept, since it owns ${child}, which is still declared and would go with it`);
}

function deletesClaims(live: KubernetesObject): boolean {
  return (
    typeOf(idOf(live)) === "StatefulSet" &&
    at(live, "spec.persistentVolumeClaimRetentionPolicy.whenDeleted") === "Delete" &&
    at(live, "spec.volumeClaimTemplates") !== undefined
  );
}

async function declaredChildren({ client, members, live }: Scene): Promise<Map<string, string>> {
  const ids = [...members.values()].flatMap(({ id, invalid }) => (invalid ? [] : id));
  const wanted = await servedAmong(client, ids);
  live.prefetch(wanted);
  const pairs = wanted.map(async ({ resource, id }) => {
    const object = await live.read(resource, id).catch((error) => {
      live.forget(objectKey(id));
      throw error;
    });
    return (object?.metadata.ownerReferences ?? []).map(({ uid }) => [uid, objectKey(id)] as const);
  });
  return new Map((await Promise.all(pairs)).flat());
}
