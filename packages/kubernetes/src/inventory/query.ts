import { INVENTORY_ID } from "../annotations.ts";
import type { KubernetesClient } from "../client/index.ts";
import { ManifestError } from "../manifest/problem.ts";
import { type ManifestText, readText } from "../manifests.ts";
import type { KubernetesObject } from "../object.ts";
import type { InventoryInfo, KubernetesOptions } from "../options.ts";
import { isTemplate, locate } from "./locate.ts";
import { CONFIG_MAPS, findStored, infoOf } from "./stored.ts";

export interface ReadInventoryOptions extends Pick<KubernetesOptions, "inventory"> {
  /** Where to look for an inventory template: a list of paths, or the manifests themselves as text or a stream. */
  readonly manifests?: readonly string[] | ManifestText;
  readonly signal?: AbortSignal;
}

/** Reads one inventory, which is named or has its template among the manifests. It takes no lock. */
export async function readInventory(client: KubernetesClient, options: ReadInventoryOptions): Promise<InventoryInfo> {
  const templates = options.manifests === undefined ? [] : await templatesIn(options.manifests);
  const location = locate(options.inventory, templates, { name: undefined, namespace: client.namespace });
  return infoOf(location, await findStored(client, location, options));
}

async function templatesIn(input: readonly string[] | ManifestText): Promise<KubernetesObject[]> {
  const { readManifests } = await import("../manifest/index.ts");
  const set = await (Array.isArray(input) ? readManifests(input) : readText(input as ManifestText, "stdin"));
  if (set.problems.length > 0) throw new ManifestError(set.problems);
  return [...set.manifests, ...set.local].map(({ object }) => object as KubernetesObject).filter(isTemplate);
}

/** Reads the inventories of one namespace or, by default, of all. */
export async function listInventories(
  client: KubernetesClient,
  { namespace, signal }: { readonly namespace?: string; readonly signal?: AbortSignal } = {},
): Promise<InventoryInfo[]> {
  const { items } = await client.list(CONFIG_MAPS, { namespace, labelSelector: INVENTORY_ID, signal });
  return items.map((stored) =>
    infoOf({ name: stored.metadata.name, namespace: stored.metadata.namespace ?? "" }, stored),
  );
}
