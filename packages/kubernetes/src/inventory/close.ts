import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import { emit } from "../events.ts";
import { isWebhookDown } from "../failures.ts";
import { isWebhook, type ObjectId } from "../id.ts";

/** Drops what is gone or no longer ours, records the proofs, and unlocks. Everything else stays listed. */
export async function close(ctx: Ctx): Promise<void> {
  const scene = sceneOf(ctx);
  const { inventory, members } = scene;
  const drop = new Set([...inventory.listed.keys()].filter((key) => hasLeft(ctx, key)));
  const proofs = new Map<string, string>();
  for (const { key, proof } of members.values())
    if (proof && proof !== inventory.proofs.get(key)) proofs.set(key, proof);

  emit(ctx, { type: "inventory", status: "Started" });
  try {
    await inventory.finish({ drop, proofs }, ctx.operation === "destroy");
  } catch (error) {
    const isOurWebhook = isWebhookDown(error) && [...inventory.listed.values()].some(isWebhook);
    if (!isOurWebhook || (ctx.operation === "destroy" && ctx.attempt === 1)) throw error;
    ctx.warn(`${inventory} lists all that is ours, but could not be tidied and unlocked: ${(error as Error).message}`);
  }
  emit(ctx, { type: "inventory", status: "Finished" });
}

export function hasLeft(ctx: Ctx, key: string): boolean {
  const { released, strangers } = sceneOf(ctx);
  const outcome = ctx.outcome(key);
  const isGone = outcome?.action === "delete" && (outcome.status === "deleted" || outcome.status === "unchanged");
  return isGone || released.has(key) || strangers.has(key);
}

/** Comes before each write. A webhook configuration may be written although a webhook keeps us from the lock. */
export async function holdLock({ inventory }: Scene, id: ObjectId, list: boolean): Promise<void> {
  await inventory.hold(list ? id : undefined).catch((error) => {
    if (!isWebhookDown(error) || !isWebhook(id)) throw error;
  });
}
