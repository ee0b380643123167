import { setTimeout as sleep } from "node:timers/promises";
import { TryAgainLater } from "@taskwright/core";
import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import { prefetchMembers } from "../apply/find.ts";
import { isApiError } from "../client/errors.ts";
import { emit } from "../events.ts";
import { isWebhookDown } from "../failures.ts";
import { isWebhook, type ObjectId } from "../id.ts";
import { createHome, ensureHome } from "./home.ts";
import type { Inventory } from "./inventory.ts";
import { hasExpired } from "./lock.ts";
import { isOurs, refusalOf } from "./policy.ts";

const LOOK_EVERY = 250;

/** Takes the lock, and lists what is about to be ours beside what already is. */
export async function open(ctx: Ctx): Promise<void> {
  const scene = sceneOf(ctx);
  const { client, inventory, live } = scene;
  emit(ctx, { type: "inventory", status: "Started" });
  for (let isOutrun = false; ; isOutrun = true) {
    if (isOutrun || inventory.foreignLock) {
      await waitForLock(ctx, inventory);
      // The other run may have added kinds, and an object of a kind that seems unserved counts as gone.
      await client.discovery.refresh(ctx);
      live.forget();
    }
    if (ctx.operation === "destroy" && inventory.isAbsent) break;
    // The objects are read while the lock is taken. If that write succeeds, no other run came between.
    if (await lock(ctx, scene)) break;
  }
  emit(ctx, { type: "inventory", status: "Finished" });
}

async function waitForLock(ctx: Ctx, inventory: Inventory): Promise<void> {
  const watch = async (run: string | undefined): Promise<boolean> => {
    let [seen, since] = [inventory.foreignLock?.renewed, performance.now()];
    for (let lock = inventory.foreignLock; lock && lock.run === run; lock = inventory.foreignLock) {
      if (lock.renewed !== seen) [seen, since] = [lock.renewed, performance.now()];
      if (hasExpired(lock, performance.now() - since)) return true;
      await sleep(LOOK_EVERY, undefined, { signal: ctx.signal });
      await inventory.reload(ctx.signal);
    }
    return false;
  };
  for (let lock = inventory.foreignLock; lock; lock = inventory.foreignLock) {
    const reason = `${inventory} is locked by ${lock.holder ?? "another run"}${lock.since ? ` since ${lock.since}` : ""}`;
    if (await ctx.wait(reason, watch(lock.run))) return;
  }
}

/** The objects to add. One that the policy refuses is never listed, lest a later prune under another policy delete it. */
async function newcomers(ctx: Ctx, scene: Scene): Promise<ObjectId[]> {
  const { inventory, members, live, added, strangers } = scene;
  const served = await prefetchMembers(ctx);
  const ids: ObjectId[] = [];
  added.clear();
  strangers.clear();
  for (const { key, id, invalid } of members.values()) {
    if (invalid || inventory.listed.has(key) || !ctx.mayWrite(key)) continue;
    const resource = served.get(key);
    // One that cannot be read is listed by its task, should that get as far as a write.
    const existing = resource && (await live.read(resource, id).catch(() => null));
    if (existing === null || (existing && refusalOf(scene, existing))) continue;
    if (existing && !isOurs(scene, existing)) strangers.add(key);
    added.add(key);
    ids.push(id);
  }
  return ids;
}

async function lock(ctx: Ctx, scene: Scene): Promise<boolean> {
  const { inventory } = scene;
  const [add, home] = ctx.operation === "apply" ? [newcomers(ctx, scene), ensureHome(ctx, scene)] : [[]];
  await Promise.allSettled([add, home]);
  try {
    await home;
    return await inventory.tryLock(await add);
  } catch (error) {
    if (isApiError(error, 403) && error.causes.some(({ reason }) => reason === "NamespaceTerminating")) {
      throw new TryAgainLater(`the namespace ${inventory.namespace} is still being deleted`);
    }
    if (isWebhookDown(error) && [...inventory.listed.values()].some(isWebhook)) {
      // Our own webhook may be what refuses the write, and only this run can repair or delete it.
      ctx.warn(
        `cannot lock ${inventory} yet, so only webhook configurations can be written: ${(error as Error).message}`,
      );
      return true;
    }
    if (!isApiError(error, 404) || error.details.kind !== "namespaces") throw error;
    await createHome(ctx, scene);
    return inventory.tryLock(await add);
  }
}
