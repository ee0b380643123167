import { setTimeout as sleep } from "node:timers/promises";
import type { ConfigBase } from "../base/config-base.ts";
import { describeHolder, type Holder, isDead, LOCK, thisRun } from "./holder.ts";

/** A lock whose file has not changed for this long is free. */
const LEASE = 12_000;
const DIGITS = 12;

/**
 * A lease that needs only create-if-absent and no agreement between clocks. Each holder creates the next numbered file
 * in a directory, and the highest number holds the lock. That file is never removed, so no number wins twice.
 */
export class Lock implements AsyncDisposable {
  /** The last holder never released it. Its last write may be recent, since it writes until its lease ends. */
  followsDeath = false;
  readonly #base: ConfigBase;
  readonly #directory: string;
  readonly #onLost: (error: Error) => void;
  readonly #lease: number;
  readonly #beats = new Set<Promise<void>>();
  #self = thisRun();
  #file: string | undefined;
  #seen: { state: string; at: number } | undefined;
  #pulse: NodeJS.Timeout | undefined;
  #expiry: NodeJS.Timeout | undefined;
  #renewedAt = 0;
  #trouble = "";
  #disposed = false;

  constructor(base: ConfigBase, directory: string, onLost: (error: Error) => void, lease: number = LEASE) {
    this.#base = base;
    this.#directory = directory;
    this.#onLost = onLost;
    this.#lease = lease;
  }

  get isHeld(): boolean {
    return this.#file !== undefined;
  }

  /** Takes the lock if it is free, and otherwise gives its holder. */
  async tryTake(): Promise<Holder | undefined> {
    while (!this.#file && !this.#disposed) {
      const asked = performance.now();
      const last = (await this.#files()).at(-1);
      const holder = last === undefined ? undefined : await LOCK.read(this.#base, last);
      if (last && !holder) continue;
      if (holder && !this.#isFree(holder, asked)) return holder;
      if (holder?.id !== this.#self.id) this.followsDeath = holder?.released === false;
      await this.#claim(Number(last?.slice(-DIGITS) ?? 0) + 1);
    }
    return undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#disposed = true;
    const file = this.#stop();
    if (!file) return;
    const release = Promise.all(this.#beats).then(() =>
      this.#base.write(file, LOCK.encode({ ...this.#self, released: true })),
    );
    // If this fails or stalls, the lease runs out instead.
    await Promise.race([release.catch(() => {}), sleep(this.#lease / 4, undefined, { ref: false })]);
  }

  #isFree(holder: Holder, asked: number): boolean {
    // Our own file is from a claim that failed halfway.
    if (holder.released || holder.id === this.#self.id || isDead(holder)) return true;
    const state = `${holder.id} ${holder.beat}`;
    if (this.#seen?.state !== state) this.#seen = { state, at: performance.now() };
    return asked - this.#seen.at >= this.#lease;
  }

  async #claim(number: number): Promise<void> {
    const file = `${this.#directory}/${String(number).padStart(DIGITS, "0")}`;
    this.#self = { ...this.#self, since: new Date().toISOString() };
    const started = performance.now();
    if (!(await this.#base.create(file, LOCK.encode(this.#self)))) return;
    // A slow run can create a number that was used and cleared away in the meantime.
    const files = await this.#files();
    if (files.at(-1) !== file || performance.now() - started > this.#lease / 2) return;

    this.#file = file;
    if (this.#disposed) return this[Symbol.asyncDispose]();
    this.#renewed(started);
    this.#pulse = setInterval(() => {
      const beat = this.#beat(file).finally(() => this.#beats.delete(beat));
      this.#beats.add(beat);
    }, this.#lease / 8).unref();
    await Promise.allSettled(files.slice(0, -1).map((old) => this.#base.remove(old)));
  }

  async #beat(file: string): Promise<void> {
    const started = performance.now();
    this.#self = { ...this.#self, beat: this.#self.beat + 1 };
    const contents = LOCK.encode(this.#self);
    try {
      const last = (await this.#files()).at(-1);
      const holder = last === undefined ? undefined : await LOCK.read(this.#base, last);
      if (holder?.id !== this.#self.id)
        return this.#lose(holder ? `${describeHolder(holder)} took it` : "its file was removed");
      await this.#base.write(file, contents);
      this.#renewed(started);
    } catch (error) {
      this.#trouble = `: ${(error as Error).message}`;
    }
  }

  /** Gives up a little before anyone else may take over. */
  #renewed(at: number): void {
    if (!this.#file || at < this.#renewedAt) return;
    this.#renewedAt = at;
    this.#trouble = "";
    clearTimeout(this.#expiry);
    const left = at + (this.#lease * 5) / 6 - performance.now();
    this.#expiry = setTimeout(
      () => this.#lose(`it was not renewed in time${this.#trouble}`),
      Math.max(left, 0),
    ).unref();
  }

  #lose(why: string): void {
    if (this.#stop()) this.#onLost(new Error(`lost the lock on ${this.#base.location}, since ${why}`));
  }

  /** Gives the file that it held, if any. */
  #stop(): string | undefined {
    const file = this.#file;
    this.#file = undefined;
    clearInterval(this.#pulse);
    clearTimeout(this.#expiry);
    return file;
  }

  async #files(): Promise<string[]> {
    const isNumbered = (name: string): boolean => /^\d{12}$/.test(name.slice(this.#directory.length + 1));
    return (await this.#base.list(this.#directory)).filter(isNumbered);
  }
}
