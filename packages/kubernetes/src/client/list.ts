import type { KubernetesObject } from "../object.ts";
import type { Api, CallOptions } from "./api.ts";
import { isApiError } from "./errors.ts";
import { badReply } from "./replies.ts";
import { collectionPath, type Resource } from "./resource.ts";

export interface SelectOptions extends CallOptions {
  /** Default: all namespaces. */
  readonly namespace?: string;
  readonly labelSelector?: string;
  readonly fieldSelector?: string;
  /** Fetch only `apiVersion`, `kind` and `metadata`. */
  readonly metadataOnly?: boolean;
}

export interface ListOptions extends SelectOptions {
  /** Stop after this many objects. Default: all of them. */
  readonly limit?: number;
  /** Objects in each request. Default: 500. */
  readonly pageSize?: number;
}

export interface ObjectList {
  /** One consistent snapshot. Each item has its `apiVersion` and `kind`. */
  readonly items: KubernetesObject[];
  /** Where a watch may take over. */
  readonly resourceVersion: string;
  /** True when `limit` cut the list short, so an object that is not in it may still exist. */
  readonly truncated: boolean;
}

interface Page {
  items?: KubernetesObject[] | null;
  metadata?: { continue?: string; resourceVersion?: string };
}

export function acceptMetadata(as: "PartialObjectMetadata" | "PartialObjectMetadataList"): string {
  return `application/json;as=${as};g=meta.k8s.io;v=v1,application/json`;
}

/** The server leaves the type out of a built-in kind's list items, and gives another for metadata alone. */
export function withType({ apiVersion, kind }: Resource, object: KubernetesObject): KubernetesObject {
  return Object.assign(object, { apiVersion, kind });
}

export async function list(api: Api, resource: Resource, options: ListOptions): Promise<ObjectList> {
  const { labelSelector, fieldSelector, limit = Infinity } = options;
  const path = collectionPath(resource, options.namespace);
  const accept = options.metadataOnly ? acceptMetadata("PartialObjectMetadataList") : undefined;
  let pageSize = options.pageSize ?? 500;
  let items: KubernetesObject[] = [];
  let token: string | undefined;

  for (;;) {
    const wanted = Math.min(pageSize, limit - items.length);
    const query = { labelSelector, fieldSelector, limit: wanted < Infinity ? wanted : undefined, continue: token };
    let page: Page;
    try {
      page = await api.json({ path, query, accept }, options);
    } catch (error) {
      if (!token || !isApiError(error, 410) || pageSize === Infinity) throw error;
      // The snapshot expired under us. One request for everything cannot expire.
      [items, token, pageSize] = [[], undefined, Infinity];
      continue;
    }
    if (page.items === undefined) throw badReply(api.server, `something other than a list of ${resource.plural}`);
    for (const item of page.items ?? []) items.push(withType(resource, item));
    token = page.metadata?.continue || undefined;
    if (!token || items.length >= limit) {
      return { items, resourceVersion: page.metadata?.resourceVersion ?? "", truncated: token !== undefined };
    }
  }
}
