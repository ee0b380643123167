import { setTimeout as sleep } from "node:timers/promises";
import { isApiError, isTransient } from "../client/errors.ts";
import type { KubernetesClient, Resource } from "../client/index.ts";
import { CRD, type ObjectId } from "../id.ts";
import { FEW } from "../live.ts";
import type { KubernetesObject } from "../object.ts";
import { DEFAULT_POLL_PERIOD } from "../options.ts";

/** Told of the object as it now is, or of why it cannot be read. */
export type Listener = (live: KubernetesObject | undefined, error?: Error) => void;

/** Follows live objects. The first few of a kind in a namespace get a watch each, and the rest share one. */
export class Tracker {
  readonly client: KubernetesClient;
  readonly pollPeriod: number;
  readonly #feeds = new Map<string, Feed>();
  readonly #followed = new Map<string, number>();

  constructor(client: KubernetesClient, pollPeriod: number = DEFAULT_POLL_PERIOD) {
    this.client = client;
    this.pollPeriod = pollPeriod;
  }

  /** Calls the listener until the function that it returns is called. */
  follow(resource: Resource, { namespace, name }: ObjectId, listener: Listener): () => void {
    const collection = `${resource.apiVersion}/${resource.plural}/${namespace}`;
    const count = (this.#followed.get(collection) ?? 0) + 1;
    const only = count <= FEW || resource.kind === CRD ? name : undefined;
    const key = `${collection}/${only ?? ""}`;
    const feed = this.#feeds.get(key) ?? new Feed(this, resource, namespace, only);
    this.#followed.set(collection, count);
    this.#feeds.set(key, feed);
    feed.add(name, listener);
    return () => {
      if (feed.remove(name, listener) && this.#feeds.get(key) === feed) this.#feeds.delete(key);
    };
  }
}

/** One list and watch. Where it may not watch it polls the list, and where it may not list, each object. */
class Feed {
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #stop = new AbortController();
  #objects: Map<string, KubernetesObject> | undefined;

  constructor(tracker: Tracker, resource: Resource, namespace: string, only: string | undefined) {
    queueMicrotask(() => void this.#run(tracker, resource, namespace, only).catch(() => {}));
  }

  add(name: string, listener: Listener): void {
    this.#listeners.set(name, (this.#listeners.get(name) ?? new Set<Listener>()).add(listener));
    if (this.#objects) listener(this.#objects.get(name));
  }

  /** Gives true if that was the last listener, which ends the feed. */
  remove(name: string, listener: Listener): boolean {
    this.#listeners.get(name)?.delete(listener);
    if (this.#listeners.get(name)?.size === 0) this.#listeners.delete(name);
    if (this.#listeners.size === 0) this.#stop.abort();
    return this.#stop.signal.aborted;
  }

  #tell(name: string, live: KubernetesObject | undefined, error?: Error): void {
    for (const listener of this.#listeners.get(name) ?? []) listener(live, error);
  }

  async #run({ client, pollPeriod }: Tracker, resource: Resource, namespace: string, only: string | undefined) {
    const { signal } = this.#stop;
    const query = { namespace, signal, fieldSelector: only && `metadata.name=${only.replace(/[\\,=]/g, "\\$&")}` };
    const may = { list: true, watch: true };
    const getEach = () =>
      Promise.all(
        [...this.#listeners.keys()].map((name) =>
          client.get(resource, { namespace, name }, { signal }).then(
            (live) => this.#tell(name, live),
            (error) => this.#tell(name, undefined, error),
          ),
        ),
      );

    for (; ; await sleep(pollPeriod, undefined, { signal })) {
      let stage: keyof typeof may = "list";
      this.#objects = undefined;
      try {
        if (!may.list) await getEach();
        else {
          const { items, resourceVersion } = await client.list(resource, query);
          const objects = new Map(items.map((item) => [item.metadata.name, item]));
          this.#objects = objects;
          for (const name of this.#listeners.keys()) this.#tell(name, objects.get(name));
          stage = "watch";
          for await (const { type, object } of may.watch ? client.watch(resource, { ...query, resourceVersion }) : []) {
            const { name } = object.metadata;
            if (type === "DELETED") objects.delete(name);
            else objects.set(name, object);
            this.#tell(name, objects.get(name));
          }
        }
      } catch (error) {
        signal.throwIfAborted();
        if (!isTransient(error) && !isApiError(error, 410)) may[stage] = false;
        if (stage === "list") await getEach();
      }
    }
  }
}
