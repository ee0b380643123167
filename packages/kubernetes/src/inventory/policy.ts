import { ownerOf } from "../annotations.ts";
import type { Scene } from "../applier.ts";
import { PolicyRefusal } from "../errors.ts";
import { idOf, objectKey } from "../id.ts";
import type { KubernetesObject } from "../object.ts";

export function isOurs({ inventory }: Scene, live: KubernetesObject): boolean {
  return ownerOf(live) === inventory.id;
}

/** The refusal, unless the policy lets this inventory change or delete the object. */
export function refusalOf(scene: Scene, live: KubernetesObject, advice = ""): PolicyRefusal | undefined {
  const owner = ownerOf(live);
  if (isOurs(scene, live) || scene.policy === "force-adopt") return undefined;
  if (!owner && (scene.policy === "adopt" || cameWithOurNamespace(scene, live))) return undefined;
  const state = owner ? `belongs to the inventory "${owner}"` : "exists, and belongs to no inventory";
  const needed = owner ? "force-adopt" : "adopt";
  return new PolicyRefusal(
    `it ${state}. The inventory policy is ${scene.policy}; ${needed} would take it over${advice}`,
  );
}

/** The cluster adds this to each new Namespace, so a set that declares both would otherwise race with it. */
function cameWithOurNamespace({ members }: Scene, live: KubernetesObject): boolean {
  const { namespace } = live.metadata;
  const key = objectKey(idOf(live));
  return key === `ServiceAccount/${namespace}/default` && members.has(key) && members.has(`Namespace/${namespace}`);
}
