import type { KubernetesObject } from "../../object.ts";
import { at, because, condition, countAt, current, failed, inProgress, type StatusResult } from "./verdict.ts";

/** The value of `progressDeadlineSeconds` that means there is none. */
const NO_DEADLINE = 2 ** 31 - 1;

/** The first of the status counters, given by their words, that is below `wanted`. */
function shortfall(
  object: KubernetesObject,
  wanted: number,
  counters: Record<string, string>,
): StatusResult | undefined {
  for (const [word, field] of Object.entries(counters)) {
    const count = countAt(object, `status.${field}`);
    if (count < wanted) return inProgress(`${count} of ${wanted} Pods ${word}`);
  }
  return undefined;
}

function surplus(object: KubernetesObject, wanted: number): StatusResult | undefined {
  const count = countAt(object, "status.replicas");
  return count > wanted ? inProgress(`${count - wanted} of ${count} Pods still to be removed`) : undefined;
}

const allReady = (wanted: number) => current(`${wanted} of ${wanted} Pods ready`);

export function deployment(object: KubernetesObject): StatusResult {
  const progressing = condition(object, "Progressing");
  if (progressing?.reason === "ProgressDeadlineExceeded") return failed(because("The rollout is stuck", progressing));
  const wanted = countAt(object, "spec.replicas", 1);
  const waiting =
    shortfall(object, wanted, { created: "replicas", updated: "updatedReplicas" }) ??
    surplus(object, wanted) ??
    shortfall(object, wanted, { ready: "readyReplicas", available: "availableReplicas" });
  if (waiting) return inProgress(because(waiting.message, condition(object, "ReplicaFailure", "True")));
  const hasDeadline = countAt(object, "spec.progressDeadlineSeconds", NO_DEADLINE) !== NO_DEADLINE;
  if (hasDeadline && !(progressing?.status === "True" && progressing.reason === "NewReplicaSetAvailable")) {
    return inProgress("The new ReplicaSet is not available yet");
  }
  if (condition(object, "Available", "True")) return allReady(wanted);
  return inProgress(because("Not available yet", condition(object, "Available")));
}

export function statefulSet(object: KubernetesObject): StatusResult {
  if (at(object, "spec.updateStrategy.type") === "OnDelete") return current("Pods are updated when they are deleted");
  const wanted = countAt(object, "spec.replicas", 1);
  const waiting = shortfall(object, wanted, { created: "replicas", ready: "readyReplicas" }) ?? surplus(object, wanted);
  if (waiting) return waiting;
  const partition = countAt(object, "spec.updateStrategy.rollingUpdate.partition", -1);
  if (partition >= 0) return shortfall(object, wanted - partition, { updated: "updatedReplicas" }) ?? allReady(wanted);
  const revision = at(object, "status.updateRevision");
  if (revision !== at(object, "status.currentRevision")) return inProgress(`Rolling out revision ${revision}`);
  return shortfall(object, wanted, { "at the current revision": "currentReplicas" }) ?? allReady(wanted);
}

export function replicaSet(object: KubernetesObject): StatusResult {
  const failure = condition(object, "ReplicaFailure", "True");
  if (failure) return inProgress(because("Pods cannot be created or removed", failure));
  const wanted = countAt(object, "spec.replicas", 1);
  const counters = { labelled: "fullyLabeledReplicas", ready: "readyReplicas", available: "availableReplicas" };
  return shortfall(object, wanted, counters) ?? surplus(object, wanted) ?? allReady(wanted);
}

export function daemonSet(object: KubernetesObject): StatusResult {
  const wanted = countAt(object, "status.desiredNumberScheduled", -1);
  // The server starts every counter at zero, which would look like a finished rollout on no nodes.
  if (wanted < 0 || at(object, "status.observedGeneration") === undefined) {
    return inProgress("Its controller has not seen it yet");
  }
  const counters = {
    scheduled: "currentNumberScheduled",
    updated: "updatedNumberScheduled",
    ready: "numberReady",
    available: "numberAvailable",
  };
  return shortfall(object, wanted, counters) ?? allReady(wanted);
}

export function job(object: KubernetesObject): StatusResult {
  if (condition(object, "Complete", "True")) return current("Completed");
  const failure = condition(object, "Failed", "True");
  if (failure) return failed(because("The Job failed", failure));
  if (condition(object, "Suspended", "True")) return current("Suspended");
  if (!at(object, "status.startTime")) return inProgress("Not started yet");
  const counts = ["active", "succeeded", "failed"].map((word) => `${countAt(object, `status.${word}`)} ${word}`);
  return current(`Started; Pods: ${counts.join(", ")}`);
}
