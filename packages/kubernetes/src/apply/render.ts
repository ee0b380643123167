import { setTimeout as sleep } from "node:timers/promises";
import { type Ctx, memberOf, sceneOf } from "../applier.ts";
import { isApiError } from "../client/errors.ts";
import { isWebhook, parseObjectKey } from "../id.ts";
import { holdLock } from "../inventory/hold.ts";
import { proofFor } from "./diff.ts";
import { resourceOf } from "./find.ts";
import { type Found, found } from "./found.ts";

/** Makes the write that the diff found. */
export async function render(ctx: Ctx, { key }: { key: string }): Promise<Found> {
  const scene = sceneOf(ctx);
  const member = memberOf(ctx, key);
  const { write, manifest, id } = member;
  const resource = await resourceOf(ctx, member);
  if (!write || !manifest || !resource) throw new Error("its manifest holds a value that is not known");
  if (isWebhook(id)) await waitForTheRest(ctx);
  await holdLock(scene, id, "apply");

  // From here on it may be ours, unless the server plainly says no.
  const wasStranger = scene.strangers.delete(key);
  const live = await write.commit().catch((error) => {
    if (wasStranger && isApiError(error, 400, 403, 422)) scene.strangers.add(key);
    throw error;
  });
  scene.live.remember(resource, id, live);
  member.proof = proofFor({ scene, member, manifest }, live);
  member.write = undefined;
  return found(resource, live, member);
}

/**
 * A webhook whose backend is not up yet refuses what it matches, so its configuration goes once nothing else can.
 * Edges would not do: they also wait for readiness, and a backend often is not ready until its configuration exists.
 */
async function waitForTheRest(ctx: Ctx): Promise<void> {
  const { busy } = sceneOf(ctx);
  const isQuiet = (): boolean => {
    for (const key of busy) {
      if (!ctx.outcome(key) && !isWebhook(parseObjectKey(key))) return false;
      busy.delete(key);
    }
    return true;
  };
  const quiet = async (): Promise<void> => {
    do await sleep(10, undefined, { signal: ctx.signal });
    while (!isQuiet());
  };
  do await ctx.wait("the other objects go first, so that this webhook cannot refuse them", quiet());
  while (!isQuiet());
}
