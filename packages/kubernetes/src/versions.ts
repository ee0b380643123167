import type { KubernetesClient, Resource } from "./client/index.ts";
import { CRD, type ObjectId, typeOf } from "./id.ts";
import type { Wanted } from "./live.ts";
import { listAt } from "./status/rules/verdict.ts";

const DEFINITIONS = { group: "apiextensions.k8s.io", kind: CRD };
const chosen = new WeakMap<Resource, Promise<Resource>>();

/** How the cluster serves an object, in any version. Undefined when no such object can exist. */
export async function servedAs(client: KubernetesClient, id: ObjectId): Promise<Resource | undefined> {
  const resource = await client.discovery.find({ group: id.group, kind: id.kind });
  return resource?.namespaced === (id.namespace !== "") ? asStored(client, resource) : undefined;
}

/** Those of the objects whose kinds are served. The kinds are looked up together, since each may cost a request. */
export async function servedAmong(client: KubernetesClient, ids: readonly ObjectId[]): Promise<Wanted[]> {
  const resources = await Promise.all(ids.map((id) => servedAs(client, id).catch(() => undefined)));
  return ids.flatMap((id, index) => (resources[index] ? { resource: resources[index], id } : []));
}

/** A custom kind in the version that is stored. Any other may need a conversion webhook, which may be down or deleted. */
export function asStored(client: KubernetesClient, preferred: Resource): Promise<Resource> {
  if (typeOf(preferred) === preferred.kind) return Promise.resolve(preferred);
  const resource = chosen.get(preferred) ?? findStored(client, preferred).catch(() => preferred);
  chosen.set(preferred, resource);
  return resource;
}

async function findStored(client: KubernetesClient, preferred: Resource): Promise<Resource> {
  const { resources } = await client.discovery.catalog();
  const served = resources.filter(({ group, kind }) => group === preferred.group && kind === preferred.kind);
  const definitions = served.length > 1 && (await client.discovery.find(DEFINITIONS));
  if (!definitions) return preferred;
  const definition = await client.get(definitions, { name: `${preferred.plural}.${preferred.group}` });
  const stored = listAt(definition, "spec.versions").find(({ storage }) => storage);
  return served.find(({ version }) => version === stored?.name) ?? preferred;
}
