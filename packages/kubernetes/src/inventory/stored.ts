import { INVENTORY_ID } from "../annotations.ts";
import type { CallOptions, KubernetesClient, Resource } from "../client/index.ts";
import { InventoryError } from "../errors.ts";
import { isDenied } from "../failures.ts";
import type { KubernetesObject } from "../object.ts";
import type { InventoryInfo } from "../options.ts";
import { decode } from "./format.ts";
import { defaultId, type Location } from "./locate.ts";

const core = (kind: string, plural: string, namespaced: boolean): Resource => {
  return { group: "", version: "v1", apiVersion: "v1", kind, plural, namespaced, verbs: [] };
};

// Known in advance, so that reading the inventory need not wait for discovery.
export const CONFIG_MAPS: Resource = core("ConfigMap", "configmaps", true);
export const NAMESPACES: Resource = core("Namespace", "namespaces", false);
export const PODS: Resource = core("Pod", "pods", true);

/** Finds an inventory by its name or, as older releases of cli-utils do, by its id. */
export async function findStored(
  client: KubernetesClient,
  location: Location,
  { signal }: CallOptions,
): Promise<KubernetesObject | undefined> {
  const named = await client.get(CONFIG_MAPS, location, { signal });
  if (named || !location.id) return named;
  const query = { namespace: location.namespace, labelSelector: `${INVENTORY_ID}=${location.id}`, signal };
  const list = await client
    .list(CONFIG_MAPS, query)
    .catch((error) => (isDenied(error) ? undefined : Promise.reject(error)));
  const [first, second] = list?.items ?? [];
  if (!second) return first;
  throw new InventoryError(
    `the inventories ${first?.metadata.name} and ${second.metadata.name} both have the id ${location.id}`,
  );
}

/** The id that the run goes by. It refuses a ConfigMap that is not the inventory meant. */
export function idFor(location: Location, stored: KubernetesObject | undefined): string {
  if (!stored) return location.id ?? defaultId(location);
  const id = stored.metadata.labels?.[INVENTORY_ID];
  const place = `${location.namespace}/${stored.metadata.name}`;
  if (!id) throw new InventoryError(`the ConfigMap ${place} is not an inventory: it has no ${INVENTORY_ID} label`);
  if (location.id === undefined || location.id === id) return id;
  throw new InventoryError(`the inventory ${place} has the id "${id}", not "${location.id}"`);
}

export function infoOf(location: Location, stored: KubernetesObject | undefined): InventoryInfo {
  return {
    name: stored?.metadata.name ?? location.name,
    namespace: location.namespace,
    id: idFor(location, stored),
    exists: stored !== undefined,
    objects: stored ? [...decode(stored).listed.values()] : [],
  };
}

/** The ConfigMap of a new inventory, with the labels and annotations of its template. */
export function blankInventory({ name, namespace, template }: Location, id: string): KubernetesObject {
  const { labels, annotations } = template?.metadata ?? {};
  const metadata = { name, namespace, labels: { ...labels, [INVENTORY_ID]: id }, ...(annotations && { annotations }) };
  return { apiVersion: "v1", kind: "ConfigMap", metadata };
}
