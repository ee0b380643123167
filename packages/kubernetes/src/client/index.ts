export type { CallOptions } from "./api.ts";
export type { Catalog } from "./catalog.ts";
export { type ClientOptions, createClient, type GetOptions, type KubernetesClient } from "./client.ts";
export type { ConnectionOptions } from "./connection.ts";
export type { Discovery, DiscoveryOptions, KindQuery } from "./discovery.ts";
export {
  ApiError,
  GroupUnavailable,
  isApiError,
  isTransient,
  KubeconfigError,
  type Status,
  type StatusCause,
  TransportError,
  type TransportFailure,
  UnknownKind,
} from "./errors.ts";
export type { ListOptions, ObjectList, SelectOptions } from "./list.ts";
export type { ObjectName, Resource } from "./resource.ts";
export type { WatchEvent, WatchOptions } from "./watch.ts";
export type { ApplyOptions, DeleteOptions, PatchType, WriteOptions } from "./writes.ts";
