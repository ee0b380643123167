import { Ref } from "@taskwright/core";
import { typeOf } from "../id.ts";
import { isJsonObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import type { Member } from "./member.ts";

const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job"];

/** The fields by which a Pod names its configuration, as a volume or for its environment. */
const CONFIG_FIELD = /^(configMap|secret)(Ref|KeyRef)?$/;

/** Has each member go after the declared objects that the cluster looks up as soon as it is written. */
export function preferOrder(members: ReadonlyMap<string, Member>): void {
  const rules = Map.groupBy(
    [...members.values()].filter(({ id }) => ["LimitRange", "ResourceQuota"].includes(typeOf(id))),
    ({ id }) => id.namespace,
  );
  // An object with an order of its own could be waiting for this one.
  const isFree = (other: Member | undefined): boolean =>
    other?.dependsOn.length === 0 &&
    !other.task.options.dependsOn &&
    !other.task.options.after &&
    !holdsRef(other.declared);
  for (const member of members.values()) {
    const keys = lookedUp(member, rules.get(member.id.namespace) ?? []);
    member.after = [...new Set(keys)].filter((key) => isFree(members.get(key)));
  }
}

function lookedUp({ id, declared }: Member, rules: readonly Member[]): string[] {
  const { namespace } = id;
  const type = typeOf(id);
  const text = (path: string): string => {
    const value = at(declared, path);
    return typeof value === "string" ? value : "";
  };
  if (type === "RoleBinding" || type === "ClusterRoleBinding") {
    const name = text("roleRef.name");
    return [text("roleRef.kind") === "Role" ? `Role/${namespace}/${name}` : `ClusterRole/${name}`];
  }
  if (type === "Secret") {
    // The token controller deletes a token whose account does not exist.
    const account = declared.metadata.annotations?.["kubernetes.io/service-account.name"];
    return typeof account === "string" ? [`ServiceAccount/${namespace}/${account}`] : [];
  }
  if (type !== "Pod" && !WORKLOADS.includes(type)) return [];
  // A Pod keeps the environment and the default limits that it started with.
  const keys = [...configurationOf(declared.spec, namespace), ...rules.map(({ key }) => key)];
  if (type !== "Pod") return keys;
  return [
    ...keys,
    `ServiceAccount/${namespace}/${text("spec.serviceAccountName") || "default"}`,
    `PriorityClass/${text("spec.priorityClassName")}`,
    `RuntimeClass/${text("spec.runtimeClassName")}`,
  ];
}

function configurationOf(value: unknown, namespace: string): string[] {
  if (typeof value !== "object" || value === null || value instanceof Ref) return [];
  return Object.entries(value).flatMap(([field, inner]) => {
    if (!CONFIG_FIELD.test(field) || !isJsonObject(inner)) return configurationOf(inner, namespace);
    const name = inner.secretName ?? inner.name;
    return typeof name === "string"
      ? `${field.startsWith("secret") ? "Secret" : "ConfigMap"}/${namespace}/${name}`
      : [];
  });
}

export function holdsRef(value: unknown): boolean {
  return value instanceof Ref || (typeof value === "object" && value !== null && Object.values(value).some(holdsRef));
}
