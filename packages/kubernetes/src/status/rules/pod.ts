import type { KubernetesObject } from "../../object.ts";
import { at, because, condition, current, failed, inProgress, listAt, type StatusResult } from "./verdict.ts";

/** How long a new Pod may be unschedulable, in milliseconds. */
const SCHEDULING_GRACE = 15_000;

export function pod(object: KubernetesObject, now: number): StatusResult {
  const phase = at(object, "status.phase") ?? "Pending";
  if (phase === "Succeeded") return current("Ran to completion");
  // A finished Pod has reached its last state, whichever way it ended.
  if (phase === "Failed") return current(because("Ended in failure", object.status));
  if (phase === "Running") {
    if (condition(object, "Ready", "True")) return current("Ready");
    const crashing = listAt(object, "status.containerStatuses")
      .filter((container) => at(container, "state.waiting.reason") === "CrashLoopBackOff")
      .map((container) => container.name);
    if (crashing.length > 0) return failed(`Containers in CrashLoopBackOff: ${crashing.join(", ")}`);
    return inProgress(withWaitingContainer("Running, but not ready", object));
  }
  if (phase !== "Pending") return { status: "Unknown", message: `The Pod's phase is ${phase}` };
  const scheduled = condition(object, "PodScheduled", "False");
  if (scheduled?.reason !== "Unschedulable") return inProgress(withWaitingContainer("Pending", object));
  const message = because("No node can take it", scheduled);
  const recheckAt = Date.parse(object.metadata.creationTimestamp ?? "") + SCHEDULING_GRACE;
  return now < recheckAt ? { ...inProgress(message), recheckAt } : failed(message);
}

function withWaitingContainer(summary: string, object: KubernetesObject): string {
  const containers = [...listAt(object, "status.initContainerStatuses"), ...listAt(object, "status.containerStatuses")];
  const waiting = containers.find((container) => at(container, "state.waiting"));
  return waiting ? because(`${summary}; container ${waiting.name} is waiting`, at(waiting, "state.waiting")) : summary;
}
