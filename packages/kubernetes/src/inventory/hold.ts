import type { Scene } from "../applier.ts";
import { isWebhookDown } from "../failures.ts";
import { isWebhook, type ObjectId } from "../id.ts";
import { newProofs } from "./close.ts";

/** Comes before each write to an object. For an apply, it also makes sure that the object is listed. */
export async function holdLock(scene: Scene, id: ObjectId, action: "apply" | "delete"): Promise<void> {
  const { inventory } = scene;
  try {
    await inventory.hold(action === "apply" ? id : undefined);
    // Once the webhook is in place it may refuse the inventory's last write, and the dry runs that the proofs spare.
    if (isWebhook(id) && action === "apply") await inventory.record(newProofs(scene));
  } catch (error) {
    // A webhook that keeps us from the lock must not keep us from repairing or deleting it.
    if (!isWebhookDown(error) || !isWebhook(id)) throw error;
  }
}
