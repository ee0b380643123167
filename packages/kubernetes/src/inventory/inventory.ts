import type { Setup } from "@taskwright/core";
import { isApiError, TransportError } from "../client/errors.ts";
import type { KubernetesClient } from "../client/index.ts";
import { LockLost } from "../errors.ts";
import { type ObjectId, objectKey } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import type { InventoryInfo } from "../options.ts";
import { type Contents, decode, type Encoded, encode } from "./format.ts";
import type { Location } from "./locate.ts";
import { LOCK, type Lock, lockOf, newLock, RENEW_EVERY, TRUSTED_FOR } from "./lock.ts";
import { blankInventory, CONFIG_MAPS, findStored, idFor, infoOf } from "./stored.ts";

export interface Edit {
  readonly add?: readonly ObjectId[];
  readonly drop?: ReadonlySet<string>;
  readonly proofs?: ReadonlyMap<string, string>;
  readonly unlock?: boolean;
}

type Run = Pick<Setup, "env" | "abort"> & { readonly signal: AbortSignal };

/** The inventory during a run. Each write is conditional on the last version seen, and takes or renews the lock. */
export class Inventory implements Contents {
  readonly name: string;
  readonly namespace: string;
  readonly id: string;
  /** The task key that the ConfigMap would have. */
  readonly key: string;
  stored: KubernetesObject | undefined;
  listed: Contents["listed"] = new Map();
  proofs: Contents["proofs"] = new Map();
  /** Its Namespace is being deleted by this run, so that its vanishing is no fault. */
  goesWithNamespace = false;

  readonly #client: KubernetesClient;
  readonly #location: Location;
  readonly #lock: Omit<Lock, "renewed">;
  readonly #abort: Setup["abort"];
  #queue: Promise<unknown> = Promise.resolve();
  #renewal: NodeJS.Timeout | undefined;
  #renewedAt = 0;
  #lost: LockLost | undefined;

  static async read(client: KubernetesClient, location: Location, run: Run): Promise<Inventory> {
    return new Inventory(client, location, await findStored(client, location, run), run);
  }

  constructor(client: KubernetesClient, location: Location, stored: KubernetesObject | undefined, run: Run) {
    this.name = stored?.metadata.name ?? location.name;
    this.namespace = location.namespace;
    this.id = idFor(location, stored);
    this.key = `ConfigMap/${this.namespace}/${this.name}`;
    this.#client = client;
    this.#location = { ...location, name: this.name, id: this.id };
    this.#lock = newLock(run.env);
    this.#abort = run.abort;
    this.#load(stored);
  }

  get info(): InventoryInfo {
    return infoOf(this.#location, this.stored);
  }

  /** The lock of another run, as last read. */
  get foreignLock(): Partial<Lock> | undefined {
    const lock = lockOf(this.stored);
    return lock?.run === this.#lock.run ? undefined : lock;
  }

  toString(): string {
    return `the inventory ${this.namespace}/${this.name}`;
  }

  async reload(signal?: AbortSignal): Promise<void> {
    this.#load(await this.#client.get(CONFIG_MAPS, this, { signal }));
  }

  /** Locks and lists in one write. It gives false, and has reloaded, if another write came first. */
  tryLock(add: readonly ObjectId[]): Promise<boolean> {
    return this.#inTurn(() => this.#commit({ add }));
  }

  /** Comes before each write to an object: it makes sure that the lock is still ours, and that the object is listed. */
  async hold(id?: ObjectId): Promise<void> {
    const isDue = (): boolean =>
      Boolean(this.#lost) ||
      Date.now() - this.#renewedAt > TRUSTED_FOR ||
      (id !== undefined && !this.listed.has(objectKey(id)));
    if (isDue()) await this.#inTurn(async () => isDue() && this.#commitLocked({ add: id && [id] }));
  }

  async record(proofs: Contents["proofs"]): Promise<void> {
    if (proofs.size > 0) await this.#inTurn(() => this.#commitLocked({ proofs }));
  }

  /** The last write, which unlocks. With `remove`, the ConfigMap is deleted if it then lists nothing. */
  finish(edit: Edit, remove: boolean): Promise<void> {
    return this.#inTurn(async () => {
      this.#stopRenewing();
      if (this.#lost || !this.stored) return;
      const isEmpty = [...this.listed.keys()].every((key) => edit.drop?.has(key));
      if (remove && isEmpty) await this.#remove();
      else await this.#commitLocked({ ...edit, unlock: true });
    });
  }

  /** Unlocks after a run that could not finish. Should that fail too, the lock expires. */
  async abandon(): Promise<void> {
    await this.#inTurn(async () => {
      if (this.#renewal) await this.#commit({ unlock: true }).finally(() => this.#stopRenewing());
    }).catch(() => {});
  }

  #inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(step);
    this.#queue = result.catch(() => {});
    return result;
  }

  #load(stored: KubernetesObject | undefined): void {
    idFor(this.#location, stored);
    Object.assign(this, stored ? decode(stored) : { listed: new Map(), proofs: new Map() }, { stored });
  }

  #stopRenewing(): void {
    clearTimeout(this.#renewal);
    this.#renewal = undefined;
  }

  #renewSoon(delay: number): void {
    this.#stopRenewing();
    const renew = async (): Promise<void> => {
      if (!this.#renewal) return;
      // A renewal that fails is no loss yet: `hold` lets no write pass until one succeeds.
      await this.#commitLocked({}).catch(() => this.#renewal && this.#renewSoon(RENEW_EVERY / 3));
    };
    this.#renewal = setTimeout(() => void this.#inTurn(renew), delay).unref();
  }

  async #commitLocked(edit: Edit): Promise<void> {
    if (this.#lost) throw this.#lost;
    if (this.stored && (await this.#commit(edit))) return;
    this.#stopRenewing();
    if (!this.stored && this.goesWithNamespace) return;
    const holder = this.foreignLock?.holder;
    const how = holder ? `taken by ${holder}` : this.stored ? "rewritten by someone else" : "deleted";
    this.#lost = new LockLost(`lost the lock: ${this} was ${how}. This run has stopped writing; run it again`);
    this.#abort(this.#lost);
    throw this.#lost;
  }

  async #commit(edit: Edit): Promise<boolean> {
    for (;;) {
      const sentAt = Date.now();
      const next = this.#edited(edit);
      const lock = edit.unlock ? null : JSON.stringify({ ...this.#lock, renewed: new Date(sentAt).toISOString() });
      try {
        Object.assign(this, { stored: await this.#send(next && encode(next), lock) }, next);
        this.#renewedAt = sentAt;
        if (!edit.unlock) this.#renewSoon(RENEW_EVERY);
        return true;
      } catch (error) {
        const mayBeDone = !this.stored && error instanceof TransportError && error.mayHaveArrived;
        if (!mayBeDone && !isApiError(error, 409) && !(this.stored && isApiError(error, 404))) throw error;
      }
      // The write in our way may be our own, whose reply was lost, or one that left our lock in place.
      await this.reload();
      if (lockOf(this.stored)?.run === this.#lock.run) continue;
      const kept = [...(next ?? this).listed.keys()];
      return Boolean(edit.unlock && this.stored) && kept.every((key) => this.listed.has(key));
    }
  }

  #edited({ add = [], drop, proofs }: Edit): Contents | undefined {
    const isNew = (id: ObjectId): boolean => !this.listed.has(objectKey(id));
    if (this.stored && !add.some(isNew) && !drop?.size && !proofs?.size) return undefined;
    const listed = new Map([...this.listed, ...add.map((id) => [objectKey(id), id] as const)]);
    for (const key of drop ?? []) listed.delete(key);
    return { listed, proofs: new Map([...this.proofs, ...(proofs ?? [])]) };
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

  async #remove(): Promise<void> {
    const { uid, resourceVersion } = this.stored?.metadata ?? {};
    await this.#client.delete(CONFIG_MAPS, this, { uid, resourceVersion }).catch(async (error) => {
      if (!isApiError(error, 409)) throw error;
      await this.#commitLocked({});
      this.#stopRenewing();
      if (this.stored) await this.#client.delete(CONFIG_MAPS, this, { uid });
    });
    this.#load(undefined);
  }
}
