import type { KubernetesClient, Resource } from "./client/index.ts";
import { CRD, idOf, nameOf, type ObjectId, objectKey } from "./id.ts";
import type { KubernetesObject } from "./object.ts";

type Read = Promise<KubernetesObject | undefined>;

export interface Wanted {
  readonly resource: Resource;
  readonly id: ObjectId;
}

/** Up to this many objects of a kind are fetched one by one. They still take one round trip together. */
export const FEW = 4;
/** Others' definitions are large, and every cluster comes with dozens of roles. A list pays only for many of these. */
const CROWDED = new Set([CRD, "ClusterRole", "ClusterRoleBinding"]);
/** From this many namespaces on, a kind is listed across the cluster. */
const MANY_NAMESPACES = 8;

/** The live objects as the run last saw them, read in batches. */
export class LiveObjects {
  readonly #client: KubernetesClient;
  readonly #reads = new Map<string, { apiVersion: string; read: Read }>();

  constructor(client: KubernetesClient) {
    this.#client = client;
  }

  /** Starts to read those that are not read yet, in as few requests as is worthwhile. */
  prefetch(wanted: readonly Wanted[]): void {
    const missing = wanted.filter(({ resource, id }) => !this.#cached(resource, id));
    for (const [resource, ofKind] of Map.groupBy(missing, ({ resource }) => resource)) {
      const ids = ofKind.map(({ id }) => id);
      const reads = this.#readKind(resource, ids);
      for (const id of ids)
        this.#keep(
          resource,
          id,
          reads.then((found) => found.get(nameOf(id))),
        );
    }
  }

  read(resource: Resource, id: ObjectId): Read {
    return this.#cached(resource, id) ?? this.#keep(resource, id, this.#client.get(resource, id));
  }

  /** Takes note of a write's result. */
  remember(resource: Resource, id: ObjectId, object: KubernetesObject | undefined): void {
    this.#keep(resource, id, Promise.resolve(object));
  }

  /** Has the next read of one object, or of all, go to the server. */
  forget(key?: string): void {
    if (key === undefined) this.#reads.clear();
    else this.#reads.delete(key);
  }

  #cached({ apiVersion }: Resource, id: ObjectId): Read | undefined {
    const known = this.#reads.get(objectKey(id));
    return known?.apiVersion === apiVersion ? known.read : undefined;
  }

  #keep({ apiVersion }: Resource, id: ObjectId, read: Read): Read {
    this.#reads.set(objectKey(id), { apiVersion, read });
    // A failure belongs to the task that asks for this object, and there may be none.
    read.catch(() => {});
    return read;
  }

  async #readKind(resource: Resource, ids: readonly ObjectId[]): Promise<Map<string, Read>> {
    const reads = new Map<string, Read>();
    const listInto = async (some: readonly ObjectId[], namespace: string | undefined): Promise<ObjectId[]> => {
      if (some.length <= (CROWDED.has(resource.kind) ? 10 * FEW : FEW)) return [...some];
      // The limit bounds what a crowd of other objects can cost. Whatever the list leaves open is asked for by name.
      const limit = some.length * (some.length < 20 ? 4 : 10);
      const list = await this.#client.list(resource, { namespace, limit, pageSize: 2000 }).catch(() => undefined);
      const listed = new Map(list?.items.map((item) => [nameOf(idOf(item)), item]));
      for (const name of some.map(nameOf)) {
        if (listed.has(name) || list?.truncated === false) reads.set(name, Promise.resolve(listed.get(name)));
      }
      return some.filter((id) => !reads.has(nameOf(id)));
    };

    const isSpread = new Set(ids.map(({ namespace }) => namespace)).size >= MANY_NAMESPACES;
    const open = isSpread ? await listInto(ids, undefined) : ids;
    await Promise.all(
      [...Map.groupBy(open, ({ namespace }) => namespace)].map(async ([namespace, some]) => {
        for (const id of await listInto(some, namespace)) {
          const read = this.#client.get(resource, id);
          read.catch(() => {});
          reads.set(nameOf(id), read);
        }
      }),
    );
    return reads;
  }
}
