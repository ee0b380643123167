import { isJsonObject, type KubernetesObject } from "../../object.ts";
import { at, failed, listAt, type StatusResult } from "./verdict.ts";

/** Refines the result of an unready StatefulSet or ReplicaSet, whose own status never tells of a failure. */
export function throughPods(
  owner: KubernetesObject,
  unready: StatusResult,
  pods: readonly KubernetesObject[],
  statusOf: (pod: KubernetesObject) => StatusResult,
): StatusResult {
  const podSelector = selectorOf(owner);
  if (podSelector === "") return unready;
  const results = pods
    .filter((pod) => !pod.metadata.ownerReferences?.some((ref) => ref.controller && ref.uid !== owner.metadata.uid))
    .map((pod) => ({ name: pod.metadata.name, ...statusOf(pod) }));
  const [first, ...more] = results.filter((result) => result.status === "Failed");
  if (first) {
    const others = more.length > 0 ? ` (and ${more.length} more)` : "";
    return { ...failed(`Pod ${first.name}${others} failed: ${first.message}`), podSelector };
  }
  const soonest = results.reduce((time, result) => Math.min(time, result.recheckAt ?? time), Infinity);
  return { ...unready, podSelector, ...(soonest < Infinity && { recheckAt: soonest }) };
}

/** `spec.selector` in the syntax of the `labelSelector` query parameter. */
function selectorOf(owner: KubernetesObject): string {
  const labels = at(owner, "spec.selector.matchLabels");
  const equalities = Object.entries(isJsonObject(labels) ? labels : {}).map(([key, value]) => `${key}=${value}`);
  const expressions = listAt(owner, "spec.selector.matchExpressions").map(({ key, operator, values }) => {
    if (operator === "Exists") return key;
    return operator === "DoesNotExist" ? `!${key}` : `${key} ${String(operator).toLowerCase()} (${values})`;
  });
  return [...equalities, ...expressions].join(",");
}
