import { isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { Api, type ApiOptions, type Call, type CallOptions } from "./api.ts";
import { fetchCatalog } from "./catalog.ts";
import { type ConnectionOptions, resolveConnection } from "./connection.ts";
import { Discovery } from "./discovery.ts";
import { isApiError } from "./errors.ts";
import { acceptMetadata, type ListOptions, list, type ObjectList, withType } from "./list.ts";
import { badReply } from "./replies.ts";
import { type ObjectName, objectPath, type Resource } from "./resource.ts";
import { type WatchEvent, type WatchOptions, watch } from "./watch.ts";
import {
  type ApplyOptions,
  applyCall,
  createCall,
  type DeleteOptions,
  deleteCall,
  type PatchType,
  patchCall,
  replaceCall,
  type WriteOptions,
} from "./writes.ts";

export interface ClientOptions extends ConnectionOptions, ApiOptions {}

export interface GetOptions extends CallOptions {
  /** Fetch only `apiVersion`, `kind` and `metadata`. */
  readonly metadataOnly?: boolean;
}

/**
 * Raw JSON requests to one cluster. A call throws `ApiError` when the server refuses it and `TransportError` when no
 * answer comes, after a few tries if the fault is transient and repeating the request is safe.
 */
export interface KubernetesClient {
  readonly server: string;
  /** The kubeconfig's context; undefined in a Pod that uses its service account. */
  readonly context: string | undefined;
  /** The option, else the context's namespace, else the Pod's, else `default`. No call falls back to it by itself. */
  readonly namespace: string;
  readonly discovery: Discovery;

  /** Undefined only when the cluster says that the object, or its whole kind, does not exist. */
  get(resource: Resource, name: ObjectName, options?: GetOptions): Promise<KubernetesObject | undefined>;
  list(resource: Resource, options?: ListOptions): Promise<ObjectList>;
  /**
   * Goes on until the loop is left or the signal aborts, and resumes after a break with no event lost or repeated.
   * Throws a 410 when the server no longer has the history: list again, and watch from there.
   */
  watch(resource: Resource, options?: WatchOptions): AsyncGenerator<WatchEvent, void>;
  /** Server-side apply. */
  apply(resource: Resource, object: KubernetesObject, options?: ApplyOptions): Promise<KubernetesObject>;
  /** Not repeated when it may have arrived, so after a transient error the object may exist. */
  create(resource: Resource, object: KubernetesObject, options?: WriteOptions): Promise<KubernetesObject>;
  /** If a reply was lost, a 409 may be a conflict with this very write: read the object to tell. */
  replace(resource: Resource, object: KubernetesObject, options?: WriteOptions): Promise<KubernetesObject>;
  patch(
    resource: Resource,
    name: ObjectName,
    type: PatchType,
    patch: unknown,
    options?: WriteOptions,
  ): Promise<KubernetesObject>;
  /** `terminating` means that the object may still be there, held by finalizers or a grace period. */
  delete(resource: Resource, name: ObjectName, options?: DeleteOptions): Promise<"deleted" | "terminating" | "missing">;
  /** The JSON at any path, such as `/version` or `/openapi/v3`. The path may carry a query. */
  getPath(path: string, options?: CallOptions & { readonly accept?: string }): Promise<JsonObject>;
  /** Aborts every call and closes the connection. An idle client does not keep the process alive. */
  close(): void;
}

/** Reads the kubeconfig. The connection is made, and a credential plugin run, by the first request. */
export async function createClient(clientOptions: ClientOptions): Promise<KubernetesClient> {
  const lifetime = new AbortController();
  const connection = await resolveConnection(clientOptions, lifetime.signal);
  const api = new Api(connection, clientOptions, lifetime.signal);
  const discovery = new Discovery(() => fetchCatalog(api));

  async function fetchObject(call: Call, options: CallOptions): Promise<KubernetesObject> {
    const object = await api.json(call, options);
    if (!isJsonObject(object.metadata)) throw badReply(api.server, "something other than an object");
    return object as KubernetesObject;
  }

  /** A 404 for the path itself may come from a proxy, or mean that the object now lives in another version. */
  async function isMissing(error: unknown, { group, kind }: Resource, options: CallOptions): Promise<boolean> {
    if (!isApiError(error, 404)) return false;
    if (error.reason === "NotFound" && error.details.name) return true;
    await discovery.refresh(options);
    return !(await discovery.find({ group, kind }, options));
  }

  return {
    server: api.server,
    context: connection.context,
    namespace: connection.namespace,
    discovery,
    async get(resource, name, options = {}) {
      const accept = options.metadataOnly ? acceptMetadata("PartialObjectMetadata") : undefined;
      try {
        return withType(resource, await fetchObject({ path: objectPath(resource, name), accept }, options));
      } catch (error) {
        if (await isMissing(error, resource, options)) return undefined;
        throw error;
      }
    },
    list: (resource, options = {}) => list(api, resource, options),
    watch: (resource, options = {}) => watch(api, resource, options),
    apply: async (resource, object, options = {}) => fetchObject(applyCall(resource, object, options), options),
    create: async (resource, object, options = {}) => fetchObject(createCall(resource, object, options), options),
    replace: async (resource, object, options = {}) => fetchObject(replaceCall(resource, object, options), options),
    patch: async (resource, name, type, patch, options = {}) =>
      fetchObject(patchCall(resource, name, type, patch, options), options),
    async delete(resource, name, options = {}) {
      try {
        // The reply is the object, or a Status with empty metadata.
        const { metadata } = await fetchObject(deleteCall(resource, name, options), options);
        return metadata.deletionTimestamp ? "terminating" : "deleted";
      } catch (error) {
        if (await isMissing(error, resource, options)) return "missing";
        throw error;
      }
    },
    getPath: (path, options) => api.json({ path, accept: options?.accept }, options),
    close: () => lifetime.abort(new Error("The Kubernetes client is closed")),
  };
}
