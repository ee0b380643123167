import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import { emit } from "../events.ts";
import { isWebhookDown } from "../failures.ts";
import { isWebhook } from "../id.ts";

/** Drops what is gone or no longer ours, records the proofs, and unlocks. Everything else stays listed. */
export async function close(ctx: Ctx): Promise<void> {
  const scene = sceneOf(ctx);
  const { inventory } = scene;
  const drop = new Set([...inventory.listed.keys()].filter((key) => hasLeft(ctx, key)));
  emit(ctx, { type: "inventory", status: "Started" });
  try {
    await inventory.finish({ drop, proofs: newProofs(scene) }, ctx.operation === "destroy");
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

export function newProofs({ members, inventory }: Scene): Map<string, string> {
  const proofs = new Map<string, string>();
  for (const { key, proof } of members.values())
    if (proof && proof !== inventory.proofs.get(key)) proofs.set(key, proof);
  return proofs;
}
