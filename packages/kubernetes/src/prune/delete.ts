import { type Ctx, sceneOf } from "../applier.ts";
import { found } from "../apply/found.ts";
import { isRestless } from "../failures.ts";
import { parseObjectKey } from "../id.ts";
import { holdLock } from "../inventory/hold.ts";
import { homeKey } from "../inventory/home.ts";
import { waitFor } from "../status/wait.ts";
import { checkDelete, type Doomed } from "./check.ts";
import { deletionTimeout } from "./owned.ts";

/** Deletes the very object that the filters passed, and waits until it is gone. */
export async function remove(ctx: Ctx, { key, actual }: Doomed): Promise<void> {
  const scene = sceneOf(ctx);
  const { client, inventory, options } = scene;
  const { resource } = actual;
  const id = parseObjectKey(key);
  // A replacement can be retried with the state that its rehearsal saw.
  const live = await scene.live.read(resource, id);
  if (!live) return;
  if (live !== actual.live) await checkDelete(ctx, { key, actual: found(resource, live) });

  await holdLock(scene, id, "delete");
  if (key === homeKey(inventory)) inventory.goesWithNamespace = true;
  const { uid, resourceVersion } = live.metadata;
  const state = await client.delete(resource, id, {
    uid,
    // The version also catches a change of owner. An object that never holds still is tied by its uid alone.
    resourceVersion: isRestless(scene, key) ? undefined : resourceVersion,
    // A successor must not meet the children of the object that it replaces.
    propagationPolicy: ctx.operation === "apply" && scene.members.has(key) ? "Background" : options.propagationPolicy,
    signal: ctx.signal,
    beforeRetry: () => holdLock(scene, id, "delete"),
  });

  const terminating = { ...live, metadata: { deletionTimestamp: new Date().toISOString(), ...live.metadata } };
  await waitFor(ctx, {
    resource,
    id,
    live: state === "terminating" ? terminating : undefined,
    until: "NotFound",
    purpose: "to be gone",
    timeout: deletionTimeout(ctx, scene),
    judge: ({ live: now, message }) =>
      now?.metadata.uid === uid
        ? {
            pending: now?.metadata.deletionTimestamp ? message : "Being deleted",
            isOutdated: !now?.metadata.deletionTimestamp,
          }
        : {},
  });
  scene.live.remember(resource, id, undefined);
}
