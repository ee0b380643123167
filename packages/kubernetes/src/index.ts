export type { Kubernetes } from "./applier.ts";
export {
  ApiError,
  GroupUnavailable,
  isApiError,
  KubeconfigError,
  TransportError,
  UnknownKind,
} from "./client/errors.ts";
export type { KubernetesClient, Resource } from "./client/index.ts";
export { type Cluster, type ConnectOptions, connect } from "./cluster.ts";
export { kubernetes } from "./context.ts";
export * from "./errors.ts";
export { type KubernetesEvent, kubernetesEvent } from "./events.ts";
export { type ObjectId, objectKey, parseObjectKey } from "./id.ts";
export { listInventories, type ReadInventoryOptions, readInventory } from "./inventory/query.ts";
export { writeInventoryTemplate } from "./inventory/template.ts";
export { KubeObject, type ObjectInput, type ObjectOptions } from "./kube-object.ts";
export { ManifestError } from "./manifest/problem.ts";
export { type ManifestText, manifests, manifestsFrom } from "./manifests.ts";
export type { KubernetesObject } from "./object.ts";
export * from "./options.ts";
export { computeStatus, type Status as KubernetesStatus } from "./status/rules/index.ts";
export { type ObjectStatus, watchStatus } from "./status/watch-status.ts";
export type { ObjectOutputs } from "./task-type.ts";
