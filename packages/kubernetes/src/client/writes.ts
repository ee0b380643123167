import type { KubernetesObject } from "../object.ts";
import type { Call, CallOptions } from "./api.ts";
import { homePath, type ObjectName, objectPath, type Resource } from "./resource.ts";

export interface WriteOptions extends CallOptions {
  /** Default: `tasks`. */
  readonly fieldManager?: string;
  /** Have the server do everything but store the result. */
  readonly dryRun?: boolean;
  /** What the server does about unknown and duplicate fields. Default: it refuses them. */
  readonly fieldValidation?: "Strict" | "Warn" | "Ignore";
  /** Such as `status` or `scale`. */
  readonly subresource?: string;
}

export interface ApplyOptions extends WriteOptions {
  /** Take fields from other managers, where the default is a 409 that names them. */
  readonly force?: boolean;
}

export interface DeleteOptions extends CallOptions {
  /** Delete only this incarnation of the object; another gives a 409. */
  readonly uid?: string;
  /** Delete only if the object has not changed; otherwise a 409. */
  readonly resourceVersion?: string;
  /** Default: `Background`, as in kubectl. The server's own default orphans a Job's Pods. */
  readonly propagationPolicy?: "Background" | "Foreground" | "Orphan";
  readonly gracePeriodSeconds?: number;
  readonly dryRun?: boolean;
}

export type PatchType = "json" | "merge" | "strategic";

const PATCH_TYPES = { json: "json-patch", merge: "merge-patch", strategic: "strategic-merge-patch" };

function writeQuery({ fieldManager = "tasks", fieldValidation = "Strict", dryRun }: WriteOptions): Call["query"] {
  return { fieldManager, fieldValidation, dryRun: dryRun ? "All" : undefined };
}

export function applyCall(resource: Resource, object: KubernetesObject, options: ApplyOptions): Call {
  return {
    method: "PATCH",
    path: objectPath(resource, object.metadata, options.subresource),
    // An apply refuses unknown fields regardless. `Strict` would only have it parse the body again, for duplicate keys.
    query: { ...writeQuery({ fieldValidation: "Ignore", ...options }), force: options.force || undefined },
    contentType: "application/apply-patch+yaml",
    body: object,
    repeatable: true,
  };
}

export function createCall(resource: Resource, object: KubernetesObject, options: WriteOptions): Call {
  const { subresource, dryRun = false } = options;
  const path = subresource ? objectPath(resource, object.metadata, subresource) : homePath(resource, object.metadata);
  return { method: "POST", path, query: writeQuery(options), body: object, repeatable: dryRun };
}

export function replaceCall(resource: Resource, object: KubernetesObject, options: WriteOptions): Call {
  const path = objectPath(resource, object.metadata, options.subresource);
  return { method: "PUT", path, query: writeQuery(options), body: object, repeatable: true };
}

export function patchCall(
  resource: Resource,
  name: ObjectName,
  type: PatchType,
  patch: unknown,
  options: WriteOptions,
): Call {
  return {
    method: "PATCH",
    path: objectPath(resource, name, options.subresource),
    query: writeQuery(options),
    contentType: `application/${PATCH_TYPES[type]}+json`,
    body: patch,
    // A JSON patch can append to a list or remove by index; the others say what the result should be.
    repeatable: type !== "json" || options.dryRun === true,
  };
}

export function deleteCall(resource: Resource, name: ObjectName, options: DeleteOptions): Call {
  const { uid, resourceVersion, propagationPolicy = "Background", gracePeriodSeconds, dryRun } = options;
  return {
    method: "DELETE",
    path: objectPath(resource, name),
    body: {
      apiVersion: "v1",
      kind: "DeleteOptions",
      preconditions: { uid, resourceVersion },
      propagationPolicy,
      gracePeriodSeconds,
      dryRun: dryRun ? ["All"] : undefined,
    },
    // With no precondition, a second try could delete a successor of the same name.
    repeatable: Boolean(uid || resourceVersion || dryRun),
  };
}
