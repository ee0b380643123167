import type { KubernetesClient } from "../client/index.ts";
import { type ObjectId, objectKey } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import type { InventoryInfo } from "../options.ts";
import { type Contents, decode, type Encoded, encode } from "./format.ts";
import type { Location } from "./locate.ts";
import { LOCK } from "./lock.ts";
import { blankInventory, CONFIG_MAPS, idFor, infoOf } from "./stored.ts";

export interface Edit {
  readonly add?: readonly ObjectId[];
  readonly drop?: ReadonlySet<string>;
  readonly proofs?: ReadonlyMap<string, string>;
  readonly unlock?: boolean;
}

/** An inventory's ConfigMap as last seen. Each write is conditional on that version. */
export class Ledger implements Contents {
  readonly name: string;
  readonly namespace: string;
  readonly id: string;
  /** The task key that the ConfigMap would have. */
  readonly key: string;
  stored: KubernetesObject | undefined;
  listed: Contents["listed"] = new Map();
  proofs: Contents["proofs"] = new Map();

  readonly #client: KubernetesClient;
  readonly #location: Location;

  constructor(client: KubernetesClient, location: Location, stored: KubernetesObject | undefined) {
    this.name = stored?.metadata.name ?? location.name;
    this.namespace = location.namespace;
    this.id = idFor(location, stored);
    this.key = `ConfigMap/${this.namespace}/${this.name}`;
    this.#client = client;
    this.#location = { ...location, name: this.name, id: this.id };
    this.#load(stored);
  }

  get info(): InventoryInfo {
    return infoOf(this.#location, this.stored);
  }

  get isAbsent(): boolean {
    return !this.stored && this.listed.size === 0;
  }

  toString(): string {
    return `the inventory ${this.namespace}/${this.name}`;
  }

  async reload(signal?: AbortSignal): Promise<void> {
    this.#load(await this.#client.get(CONFIG_MAPS, this, { signal }));
  }

  /** The contents after an edit, or undefined if they are stored as they are. */
  protected edited({ add = [], drop, proofs }: Edit): Contents | undefined {
    const isNew = (id: ObjectId): boolean => !this.listed.has(objectKey(id));
    if (this.stored && !add.some(isNew) && !drop?.size && !proofs?.size) return undefined;
    const listed = new Map([...this.listed, ...add.map((id) => [objectKey(id), id] as const)]);
    for (const key of drop ?? []) listed.delete(key);
    return { listed, proofs: new Map([...this.proofs, ...(proofs ?? [])]) };
  }

  protected async write(contents: Contents | undefined, lock: string | null): Promise<void> {
    Object.assign(this, { stored: await this.#send(contents && encode(contents), lock) }, contents);
  }

  protected async erase({ ifUnchanged }: { ifUnchanged: boolean }): Promise<void> {
    const { uid, resourceVersion } = this.stored?.metadata ?? {};
    await this.#client.delete(CONFIG_MAPS, this, { uid, resourceVersion: ifUnchanged ? resourceVersion : undefined });
    this.#load(undefined);
  }

  #load(stored: KubernetesObject | undefined): void {
    idFor(this.#location, stored);
    Object.assign(this, stored ? decode(stored) : { listed: new Map(), proofs: new Map() }, { stored });
  }

  #send(contents: Encoded | undefined, lock: string | null): Promise<KubernetesObject> {
    if (!this.stored) {
      const blank = blankInventory(this.#location, this.id);
      const binaryData = Object.fromEntries(Object.entries(contents?.binaryData ?? {}).filter(([, value]) => value));
      const metadata = { ...blank.metadata, annotations: { ...blank.metadata.annotations, [LOCK]: lock ?? "" } };
      return this.#client.create(CONFIG_MAPS, { ...blank, metadata, data: contents?.data, binaryData });
    }
    const { resourceVersion } = this.stored.metadata;
    const dropped = Object.fromEntries(Object.keys(contents ? (this.stored.data ?? {}) : {}).map((key) => [key, null]));
    return this.#client.patch(CONFIG_MAPS, this, "merge", {
      // Managed fields would repeat every key, and halve what the ConfigMap can hold.
      metadata: { resourceVersion, managedFields: [{}], annotations: { [LOCK]: lock } },
      ...(contents && { data: { ...dropped, ...contents.data }, binaryData: contents.binaryData }),
    });
  }
}
