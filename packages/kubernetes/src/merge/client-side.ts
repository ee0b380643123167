import type { JsonObject, KubernetesObject } from "../object.ts";
import { annotate, readLastApplied } from "./last-applied.ts";
import { type PatchSchemas, STRATEGIC_MERGE_PATCH } from "./openapi.ts";
import { foldStringData } from "./secret.ts";
import { threeWayPatch } from "./three-way.ts";

export interface PatchRequest {
  contentType: typeof STRATEGIC_MERGE_PATCH | "application/merge-patch+json";
  /** It may hold a Secret's values. */
  body: JsonObject;
}

/**
 * The PATCH of a client-side apply, annotation included, or undefined if the live object already agrees. As with
 * kubectl, a value that the server rewrites (`cpu: 0.5`) gives a patch each time, which the server finds to be no change.
 * To create an object, POST `withLastApplied(manifest)`.
 */
export async function clientSidePatch(
  manifest: KubernetesObject,
  live: KubernetesObject,
  schemas: PatchSchemas,
  /** Takes out of the last-applied record what the caller takes out of manifests, lest that pass for a removal. */
  tidy: (last: KubernetesObject) => JsonObject = (last) => last,
): Promise<PatchRequest | undefined> {
  const schema = await schemas(manifest.apiVersion, manifest.kind);
  const last = foldStringData(tidy((readLastApplied(live) ?? {}) as KubernetesObject));
  const next = foldStringData(annotate(manifest));
  // Generated manifests say `creationTimestamp: null`, which the server ignores.
  const metadata = { ...next.metadata, creationTimestamp: live.metadata.creationTimestamp };
  const body = threeWayPatch({ last, next: { ...next, metadata }, live }, schema);
  if (Object.keys(body).length === 0) return undefined;
  return { contentType: schema ? STRATEGIC_MERGE_PATCH : "application/merge-patch+json", body };
}
