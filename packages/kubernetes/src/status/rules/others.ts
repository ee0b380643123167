import type { KubernetesObject } from "../../object.ts";
import { at, because, condition, current, failed, inProgress, type StatusResult } from "./verdict.ts";

export function exists(): StatusResult {
  return current("Exists");
}

export function claim(object: KubernetesObject): StatusResult {
  const phase = at(object, "status.phase") ?? "Pending";
  return phase === "Bound" ? current("Bound") : inProgress(`Not bound to a volume; its phase is ${phase}`);
}

export function service(object: KubernetesObject): StatusResult {
  const waiting = at(object, "spec.type") === "LoadBalancer" && !at(object, "spec.clusterIP");
  return waiting ? inProgress("No cluster IP yet") : exists();
}

export function definition(object: KubernetesObject): StatusResult {
  const rejected = condition(object, "NamesAccepted", "False");
  if (rejected) return failed(because("Its names were rejected", rejected));
  const established = condition(object, "Established");
  if (established?.status === "True") return current("Established");
  const refused = established?.status === "False" && established.reason !== "Installing";
  return refused ? failed(because("Not established", established)) : inProgress("Not established yet");
}

export function readyCondition(object: KubernetesObject): StatusResult {
  const ready = condition(object, "Ready");
  if (!ready) return exists();
  return ready.status === "True" ? current("Ready") : inProgress(because("Not ready", ready));
}
