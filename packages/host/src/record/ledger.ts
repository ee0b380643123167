import { createHash, randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DirectorySync } from "../root/durable.ts";
import { isPathType, typeOf } from "../root/kinds.ts";
import type { Root } from "../root/root.ts";
import { type Entry, keyOf, type Line } from "./format.ts";
import { RecordFile } from "./record-file.ts";

/** What one context of one config has created under a root, and the temporary files it may have left there. */
export class Ledger {
  /** By `Type/name`. A path has its links resolved. */
  readonly entries: Map<string, Entry> = new Map();
  readonly directories: DirectorySync = new DirectorySync();

  readonly #root: Root;
  readonly #file: RecordFile;
  readonly #tempPrefix: string;
  readonly #staging = new Map<string, Promise<void> | undefined>();
  #opened: Promise<void> | undefined;
  #isStale = false;
  #isClosed = false;

  constructor(root: Root, scope: string) {
    this.#root = root;
    this.#file = new RecordFile(root, scope);
    this.#tempPrefix = `.taskwright-${createHash("sha256").update(scope).digest("hex").slice(0, 12)}-`;
  }

  /** Reads the record, and forgets what a killed run never created and what others have since removed. */
  load(): void {
    const { entries, staging, open } = this.#file.read();
    this.entries.clear();
    this.#staging.clear();
    for (const [key, { staged, ...entry }] of entries) {
      if (staged !== undefined && this.#root.locateLink(staged).stats) continue;
      if (!isPathType(entry.type) || this.#isInPlace(entry)) this.entries.set(key, entry);
    }
    for (const directory of staging) this.#staging.set(directory, undefined);
    this.#isStale = open || this.entries.size < entries.size;
  }

  /** A fresh name in a directory. Whatever is left under it is removed, by this run or the next. */
  async tempPathIn(directory: string): Promise<string> {
    const noted = this.#staging.get(directory) ?? this.#append({ staging: directory });
    this.#staging.set(directory, noted);
    await noted;
    return join(directory, this.#tempPrefix + randomUUID());
  }

  isTemp(path: string): boolean {
    return basename(path).startsWith(this.#tempPrefix);
  }

  /** Writes down a creation ahead of it. Once it has happened, {@link created} must follow. */
  announce(entry: Entry): Promise<void> {
    return this.#append({ add: entry });
  }

  created(entry: Entry): void {
    this.entries.set(keyOf(entry), entry);
  }

  get(type: string, name: string): Entry | undefined {
    return this.entries.get(keyOf({ type, name }));
  }

  /** Makes something that is not a path ours, or updates its entry. Call it ahead of the creation. */
  async claim(entry: Entry): Promise<void> {
    if (isDeepStrictEqual(this.entries.get(keyOf(entry)), entry)) return;
    await this.announce(entry);
    this.created(entry);
  }

  deleted({ type, name }: Entry): Promise<void> {
    this.entries.delete(keyOf({ type, name }));
    return this.#append({ drop: { type, name } });
  }

  /** Removes leftover temporary files, and rewrites the record as a plain list. */
  async settle(): Promise<void> {
    await this.#opened?.catch(() => {});
    if (!this.#isStale) return this.#file.removeDraft();
    const leftovers = [...this.#staging.keys()].flatMap((directory) => this.#leftoversIn(directory));
    // A leftover is the proof that an announced creation did not happen, so the announcement goes first.
    if (leftovers.length > 0) await this.#save(true);
    for (const hostPath of leftovers) await rm(hostPath, { force: true, recursive: true });
    this.#staging.clear();
    await this.#save(false);
    this.#isStale = false;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.settle();
  }

  async #append(line: Line): Promise<void> {
    if (!this.#isClosed) {
      this.#isStale = true;
      this.#opened ??= this.#save(true);
      await this.#opened;
    }
    if (this.#isClosed) throw new Error("the run has ended");
    await this.#file.append(line);
  }

  #save(open: boolean): Promise<void> {
    return this.#file.replace({ entries: this.entries, staging: new Set(this.#staging.keys()), open });
  }

  #leftoversIn(directory: string): string[] {
    const place = this.#root.tryLocate(directory);
    if (!place?.stats?.isDirectory()) return [];
    return readdirSync(place.hostPath).flatMap((name) => (this.isTemp(name) ? join(place.hostPath, name) : []));
  }

  #isInPlace({ type, name }: Entry): boolean {
    try {
      const { path, stats } = this.#root.locateLink(name);
      return path === name && stats !== undefined && typeOf(stats) === type;
    } catch (error) {
      // A failed read does not show that it is gone. A file or a bad link on the way to it does.
      return error instanceof Error && "errno" in error;
    }
  }
}
