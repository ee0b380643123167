import { groupOf, type KubernetesObject } from "./object.ts";

/** Names an object in any version. The core group, and the namespace of a cluster-scoped object, are empty. */
export interface ObjectId {
  readonly group: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** The kinds outside the core group that a key names without their group. Adding one changes its keys. */
const BUILT_IN: Readonly<Record<string, string>> = {
  "admissionregistration.k8s.io":
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration MutatingAdmissionPolicy " +
    "MutatingAdmissionPolicyBinding ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
  "apiextensions.k8s.io": "CustomResourceDefinition",
  "apiregistration.k8s.io": "APIService",
  apps: "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
  autoscaling: "HorizontalPodAutoscaler",
  batch: "CronJob Job",
  "certificates.k8s.io": "CertificateSigningRequest",
  "coordination.k8s.io": "Lease",
  "discovery.k8s.io": "EndpointSlice",
  "flowcontrol.apiserver.k8s.io": "FlowSchema PriorityLevelConfiguration",
  "networking.k8s.io": "IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR",
  "node.k8s.io": "RuntimeClass",
  policy: "PodDisruptionBudget",
  "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding Role RoleBinding",
  "resource.k8s.io": "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
  "scheduling.k8s.io": "PriorityClass",
  "storage.k8s.io": "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass",
};

const GROUP_OF_KIND = new Map(
  Object.entries(BUILT_IN).flatMap(([group, kinds]) => kinds.split(" ").map((kind) => [kind, group] as const)),
);

/** The task type: `Deployment` for a built-in kind, `Certificate.cert-manager.io` for any other. */
export function typeOf({ group, kind }: Pick<ObjectId, "group" | "kind">): string {
  return group === (GROUP_OF_KIND.get(kind) ?? "") ? kind : `${kind}.${group}`;
}

/** The task name: `shop/web`, or `shop` for a cluster-scoped object. */
export function nameOf({ namespace, name }: Pick<ObjectId, "namespace" | "name">): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** An object's task key, such as `Deployment/shop/web`. It depends on nothing but the object. */
export function objectKey(id: ObjectId): string {
  return `${typeOf(id)}/${nameOf(id)}`;
}

/** The object that the key of an object's task names. */
export function parseObjectKey(key: string): ObjectId {
  const [type = "", ...rest] = key.split("/");
  const dot = type.indexOf(".");
  const name = rest.pop() ?? "";
  const namespace = rest[0] ?? "";
  if (dot < 0) return { group: GROUP_OF_KIND.get(type) ?? "", kind: type, namespace, name };
  return { group: type.slice(dot + 1), kind: type.slice(0, dot), namespace, name };
}

export function idOf({ apiVersion, kind, metadata }: KubernetesObject): ObjectId {
  return { group: groupOf(apiVersion), kind, namespace: metadata.namespace ?? "", name: metadata.name };
}

export function isWebhook(id: ObjectId): boolean {
  return id.group === "admissionregistration.k8s.io" && id.kind.endsWith("WebhookConfiguration");
}

export const CRD = "CustomResourceDefinition";
