import { groupOf } from "../object.ts";
import type { Catalog } from "./catalog.ts";
import { GroupUnavailable, UnknownKind } from "./errors.ts";
import type { Resource } from "./resource.ts";
import { abortable } from "./signals.ts";

/** A kind in one version (an object will do), or in the version that its group prefers. */
export type KindQuery =
  { readonly apiVersion: string; readonly kind: string } | { readonly group: string; readonly kind: string };

export interface DiscoveryOptions {
  readonly signal?: AbortSignal;
}

interface Snapshot extends Catalog {
  readonly byKind: ReadonlyMap<string, readonly Resource[]>;
}

/** Maps kinds to resources. The catalog is fetched on first use, and then only when asked. */
export class Discovery {
  readonly #fetch: () => Promise<Catalog>;
  #latest: Snapshot | undefined;
  #running: Promise<Snapshot> | undefined;
  #queued: Promise<Snapshot> | undefined;

  constructor(fetch: () => Promise<Catalog>) {
    this.#fetch = fetch;
  }

  catalog(options: DiscoveryOptions = {}): Promise<Catalog> {
    return this.#snapshot(options);
  }

  /** Looks in the catalog as last fetched. Undefined for an unknown kind; throws `GroupUnavailable` if it cannot tell. */
  async find(query: KindQuery, options: DiscoveryOptions = {}): Promise<Resource | undefined> {
    const snapshot = await this.#snapshot(options);
    const resource = lookUp(snapshot, query);
    const dead = resource ? undefined : snapshot.unavailable.find((apiVersion) => covers(query, apiVersion));
    if (dead) throw new GroupUnavailable(`The API ${dead} is registered but unavailable; check its APIService`);
    return resource;
  }

  /** Like `find`, but refreshes before it gives up, and throws `UnknownKind`. */
  async resolve(query: KindQuery, options: DiscoveryOptions = {}): Promise<Resource> {
    if (this.#latest && !lookUp(this.#latest, query)) await this.refresh(options);
    const resource = await this.find(query, options);
    if (resource) return resource;
    const where = "apiVersion" in query ? query.apiVersion : query.group || "the core group";
    const others = this.#latest?.byKind.get(query.kind)?.map(({ apiVersion }) => apiVersion);
    const hint = others ? `it is served in ${others.join(", ")}` : "check the spelling, or install its CRD";
    throw new UnknownKind(`The cluster has no kind ${query.kind} in ${where}; ${hint}`);
  }

  /** Resolves with a catalog fetched after this call began. Callers at the same time share one fetch. */
  refresh({ signal }: DiscoveryOptions = {}): Promise<Catalog> {
    // A fetch that is under way may have been answered before the caller's CRD existed.
    const next = () => {
      this.#queued = undefined;
      return this.#start();
    };
    this.#queued ??= Promise.resolve(this.#running).then(next, next);
    return abortable(this.#queued, signal);
  }

  async #snapshot({ signal }: DiscoveryOptions): Promise<Snapshot> {
    return this.#latest ?? abortable(this.#start(), signal);
  }

  #start(): Promise<Snapshot> {
    this.#running ??= this.#fetch()
      .then((catalog) => {
        const byKind = new Map<string, Resource[]>();
        for (const each of catalog.resources) byKind.set(each.kind, [...(byKind.get(each.kind) ?? []), each]);
        this.#latest = { ...catalog, byKind };
        return this.#latest;
      })
      .finally(() => {
        this.#running = undefined;
      });
    return this.#running;
  }
}

function lookUp({ byKind }: Snapshot, query: KindQuery): Resource | undefined {
  return byKind.get(query.kind)?.find(({ apiVersion }) => covers(query, apiVersion));
}

function covers(query: KindQuery, apiVersion: string): boolean {
  return "apiVersion" in query ? query.apiVersion === apiVersion : query.group === groupOf(apiVersion);
}
