import { setTimeout as sleep } from "node:timers/promises";
import { OWNER, TASK, tagOf } from "../resource/marks.ts";
import { Batch, once } from "./batch.ts";
import type { Cloud } from "./cloud.ts";
import { filter, type Kind, type Tagged } from "./kind.ts";

const LONGEST_PAUSE = 3_000;

/**
 * What a run knows of one kind of resource. All of ours are listed once. After that, only those that were written to
 * are read again, in batches. Reads lag, so a resource is not taken for gone because one of them leaves it out.
 */
export class Table<Raw extends Tagged> {
  readonly kind: Kind<Raw>;
  /** The listing, if it was asked for. */
  listed: Promise<unknown> | undefined;

  readonly #cloud: Cloud;
  readonly #known = new Map<string, Raw>();
  /** The ids that have carried each task key during the run. */
  readonly #byKey = new Map<string, Set<string>>();
  /** A token for the last write to each resource that has not been read since. */
  readonly #written = new Map<string, object>();
  readonly #unseen = new Set<string>();
  readonly #dying = new Set<string>();
  readonly #deleted = new Set<string>();
  readonly #batches = new Map<string, Batch<Raw[]>>();
  readonly #listOnce = once(() => this.#read(`tag:${OWNER}`, [this.#cloud.owner]));

  constructor(cloud: Cloud, kind: Kind<Raw>) {
    this.#cloud = cloud;
    this.kind = kind;
  }

  idOf(raw: Raw): string {
    return this.kind.id(raw) as string;
  }

  isOurs(raw: Raw): boolean {
    return tagOf(raw, OWNER) === this.#cloud.owner;
  }

  /** The task key of a resource that is known and ours. */
  keyOf(id: string): string | undefined {
    const raw = this.#known.get(id);
    return raw && this.isOurs(raw) ? tagOf(raw, TASK) : undefined;
  }

  /** All that carry our mark. */
  async ours(): Promise<Raw[]> {
    await this.#list();
    return this.#oursAmong(this.#known.keys(), false);
  }

  /** Those of ours that belong to a task. */
  async named(key: string, fresh = false): Promise<Raw[]> {
    await this.#list();
    const found = await this.#oursAmong(this.#byKey.get(key) ?? [], fresh);
    if (found.length > 0 || !fresh) return found;
    await this.#ask(`tag:${TASK}`, key);
    return this.#oursAmong(this.#byKey.get(key) ?? [], false);
  }

  /** Any resource, ours or not. One that was just created and is not visible yet is as its creation described it. */
  async byId(id: string, fresh = false): Promise<Raw | undefined> {
    // The listing may bring it, and a failed one is reported by whoever asked for that.
    await this.listed?.catch(() => {});
    if (this.#deleted.has(id)) return undefined;
    const write = this.#written.get(id);
    const before = this.#known.get(id);
    if (before && !write && !fresh) return before;

    await this.#ask(this.kind.idFilter ?? "", id);
    const after = this.#known.get(id);
    if (after !== before && this.#written.get(id) === write) this.#written.delete(id);
    if (before && after === before && this.#dying.has(id)) this.deleted(id);
    return this.#known.get(id);
  }

  /** A fresh, batched lookup by any filter. `valuesOf` gives the values that a resource has for it. */
  async where(name: string, value: string, valuesOf: (raw: Raw) => readonly (string | undefined)[]): Promise<Raw[]> {
    return (await this.#ask(name, value)).filter((raw) => valuesOf(raw).includes(value));
  }

  /** Reads a resource again and again, until it passes a test. */
  async until(id: string, test: (raw: Raw | undefined) => boolean, signal: AbortSignal): Promise<void> {
    for (let pause = 100; !test(await this.byId(id, true)); pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      await sleep(pause, undefined, { signal });
    }
  }

  /** Waits until reads show all that this run created. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    await Promise.all([...this.#unseen].map((id) => this.until(id, () => !this.#unseen.has(id), signal)));
  }

  /** Whether this run created it, and no read has shown it yet. */
  isUnseen(id: string): boolean {
    return this.#unseen.has(id);
  }

  created(raw: Raw): void {
    const id = this.idOf(raw);
    this.#store(raw);
    this.#unseen.add(id);
    this.#cloud.lag.created(id);
  }

  /** Runs a write to a resource, so that the next look at it is a fresh one. */
  async writing<Result>(id: string, write: () => Promise<Result>): Promise<Result> {
    try {
      return await write();
    } finally {
      this.#written.set(id, {});
    }
  }

  /** Files a resource under a task key. */
  index(key: string, id: string): void {
    this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<string>()).add(id));
  }

  /** Its deletion has begun, so it is gone once a read leaves it out. */
  dying(id: string): void {
    this.#dying.add(id);
  }

  deleted(id: string): void {
    this.#deleted.add(id);
    this.#known.delete(id);
    this.#unseen.delete(id);
  }

  #list(): Promise<unknown> {
    this.listed = this.#listOnce();
    return this.listed;
  }

  async #oursAmong(ids: Iterable<string>, fresh: boolean): Promise<Raw[]> {
    const found = await Promise.all([...ids].map((id) => this.byId(id, fresh)));
    return found.filter((raw) => raw !== undefined && this.isOurs(raw)) as Raw[];
  }

  #ask(name: string, value: string): Promise<Raw[]> {
    const batch = this.#batches.get(name) ?? new Batch((values) => this.#read(name, values));
    this.#batches.set(name, batch);
    return batch.ask(value);
  }

  async #read(name: string, values: string[]): Promise<Raw[]> {
    const found = await this.kind.describe(this.#cloud, name ? [filter(name, values)] : []);
    for (const raw of found) this.#store(raw);
    return found.filter((raw) => !this.#deleted.has(this.idOf(raw)));
  }

  #store(raw: Raw): void {
    const id = this.idOf(raw);
    const fate = this.kind.fate?.(raw);
    if (fate === "dying") this.dying(id);
    if (fate === "gone" || (fate === "failed" && (!this.#known.has(id) || this.#dying.has(id)))) this.deleted(id);
    if (this.#deleted.has(id)) return;
    this.#known.set(id, raw);
    this.#unseen.delete(id);
    const key = this.isOurs(raw) && tagOf(raw, TASK);
    if (key) this.index(key, id);
  }
}
