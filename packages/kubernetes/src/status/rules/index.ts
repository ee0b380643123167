import { groupOf, type KubernetesObject } from "../../object.ts";
import { claim, definition, exists, readyCondition, service } from "./others.ts";
import { throughPods } from "./owned-pods.ts";
import { pod } from "./pod.ts";
import { at, because, condition, failed, inProgress, type Rule, type StatusResult } from "./verdict.ts";
import { daemonSet, deployment, job, replicaSet, statefulSet } from "./workloads.ts";

export type { Status, StatusResult } from "./verdict.ts";

export interface StatusOptions {
  /** The Pods that match the `podSelector` of an earlier result for this object. */
  pods?: readonly KubernetesObject[];
  /** In epoch milliseconds. */
  now?: number;
}

const RULES: Record<string, Rule> = {
  "/ConfigMap": exists,
  "/PersistentVolumeClaim": claim,
  "/Pod": pod,
  "/Secret": exists,
  "/Service": service,
  "apiextensions.k8s.io/CustomResourceDefinition": definition,
  "apps/DaemonSet": daemonSet,
  "apps/Deployment": deployment,
  "apps/ReplicaSet": replicaSet,
  "apps/StatefulSet": statefulSet,
  "batch/CronJob": exists,
  "batch/Job": job,
  "policy/PodDisruptionBudget": exists,
};

/** Whether a live object has reached its declared state, by the kstatus rules. It needs its apiVersion and kind. */
export function computeStatus(
  object: KubernetesObject | undefined,
  { pods = [], now = Date.now() }: StatusOptions = {},
): StatusResult {
  if (!object) return { status: "NotFound", message: "Does not exist" };
  const common = forEveryKind(object);
  if (common) return common;
  const rule = RULES[`${groupOf(object.apiVersion)}/${object.kind}`] ?? readyCondition;
  const result = rule(object, now);
  if (result.status !== "InProgress" || (rule !== statefulSet && rule !== replicaSet)) return result;
  // The items of a PodList carry no type.
  return throughPods(object, result, pods, (item) => forEveryKind(item) ?? pod(item, now));
}

function forEveryKind(object: KubernetesObject): StatusResult | undefined {
  const { deletionTimestamp, finalizers, generation } = object.metadata;
  if (deletionTimestamp) {
    const held = finalizers?.length ? `; held by finalizers: ${finalizers.join(", ")}` : "";
    return { status: "Terminating", message: `Being deleted${held}` };
  }
  const observed = at(object, "status.observedGeneration") ?? generation;
  if (generation !== undefined && observed !== generation) {
    if (typeof observed !== "number")
      return { status: "Unknown", message: "status.observedGeneration is not a number" };
    return inProgress(`Its controller has seen generation ${observed}, not yet ${generation}`);
  }
  const reconciling = condition(object, "Reconciling", "True");
  if (reconciling) return inProgress(because("Reconciling", reconciling));
  const stalled = condition(object, "Stalled", "True");
  return stalled && failed(because("Stalled", stalled));
}
