export * from "./errors.ts";
export { type KubernetesEvent, kubernetesEvent } from "./events.ts";
export { type ObjectId, objectKey, parseObjectKey } from "./id.ts";
export * from "./options.ts";
