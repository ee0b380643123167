import type { KubernetesObject } from "./object.ts";

export const INVENTORY_ID = "cli-utils.sigs.k8s.io/inventory-id";
export const OWNER = "config.k8s.io/owning-inventory";
export const DEPENDS_ON = "config.kubernetes.io/depends-on";
export const MUTATION = "config.kubernetes.io/apply-time-mutation";
export const PRESENCE = "kubectl.kubernetes.io/presence";
export const ON_REMOVE = "cli-utils.sigs.k8s.io/on-remove";
export const DELETION = "client.lifecycle.config.k8s.io/deletion";
export const UPDATES = "client.lifecycle.config.k8s.io/mutation";

/** An annotation's value, unless it is a reference that only the run can resolve. */
export function annotation(object: KubernetesObject | undefined, key: string): string | undefined {
  const value: unknown = object?.metadata.annotations?.[key];
  return typeof value === "string" ? value : undefined;
}

export function ownerOf(object: KubernetesObject): string | undefined {
  return annotation(object, OWNER) || undefined;
}

/** The annotation by which a live object asks to outlive its inventory, if it has one. */
export function keptBy(live: KubernetesObject): string | undefined {
  if (annotation(live, ON_REMOVE) === "keep") return `${ON_REMOVE}: keep`;
  return annotation(live, DELETION) === "detach" ? `${DELETION}: detach` : undefined;
}
