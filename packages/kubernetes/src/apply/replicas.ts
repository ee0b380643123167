import { isDenied } from "../failures.ts";
import { typeOf } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import { type Step, writeOptions } from "./write.ts";

/** Holds `spec.replicas` from when the manifest lets go of it until the autoscaler first sets it. */
export const HANDOVER_MANAGER = "tasks-handover";

const AUTOSCALERS = { group: "autoscaling", kind: "HorizontalPodAutoscaler" };

/** Whether an autoscaler, declared or live, targets the object. If we may not look, scaling down is the greater risk. */
export async function isAutoscaled({ ctx, scene, member: { id } }: Step): Promise<boolean> {
  const targetsIt = (scaler: KubernetesObject): boolean =>
    at(scaler, "spec.scaleTargetRef.kind") === id.kind && at(scaler, "spec.scaleTargetRef.name") === id.name;
  for (const other of scene.members.values()) {
    if (typeOf(other.id) === AUTOSCALERS.kind && other.id.namespace === id.namespace && targetsIt(other.declared))
      return true;
  }
  const resource = await scene.client.discovery.find(AUTOSCALERS);
  if (!resource || !id.namespace) return false;
  return scene.client.list(resource, { namespace: id.namespace, signal: ctx.signal }).then(
    ({ items }) => items.some(targetsIt),
    (error) => isDenied(error) || Promise.reject(error),
  );
}

/** Whether dropping `replicas` from the manifest would reset a count that an autoscaler is to look after. */
export async function needsHandover(step: Step, live: KubernetesObject, predicted: KubernetesObject): Promise<boolean> {
  const [wanted, before, after] = [step.manifest, live, predicted].map((each) => at(each, "spec.replicas"));
  return wanted === undefined && before !== undefined && before !== after && isAutoscaled(step);
}

export function handOver(step: Step, live: KubernetesObject): Promise<KubernetesObject> {
  const { apiVersion, kind, metadata } = live;
  const { name, namespace, uid, resourceVersion } = metadata;
  const spec = { replicas: at(live, "spec.replicas") };
  const claim = { apiVersion, kind, metadata: { name, namespace, uid, resourceVersion }, spec };
  return step.scene.client.apply(step.resource, claim, { ...writeOptions(step), fieldManager: HANDOVER_MANAGER });
}
