import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { APPEND, batched, CREATE, DirectorySync, withHandle } from "../root/durable.ts";
import type { Place, Root } from "../root/root.ts";
import { type Contents, formatLines, formatRecord, type Line, parseRecord } from "./format.ts";
import { STATE_DIRECTORY } from "./state-directory.ts";

/** Over a million entries. */
const LIMIT_MIB = 256;

/** The record on disk. A run appends to it, so that a write costs the same however much it lists. */
export class RecordFile {
  readonly #root: Root;
  readonly #name: string;
  #queued: Line[] = [];
  /** Stays rejected after a failure, since nothing may follow half a line. */
  #appended: Promise<void> = Promise.resolve();

  constructor(root: Root, scope: string) {
    this.#root = root;
    this.#name = `${STATE_DIRECTORY}/${scope}.jsonl`;
  }

  read(): Contents {
    const { hostPath, stats } = this.#place;
    if (!stats) return { entries: new Map(), staging: new Set(), open: false };
    if (!stats.isFile()) throw new Error(`the record ${hostPath} is not a file`);
    if (stats.size > LIMIT_MIB * 2 ** 20)
      throw new Error(`the record ${hostPath} is over the limit of ${LIMIT_MIB} MiB`);
    const bytes = readFileSync(hostPath);
    // A kill may cut the last line in the middle of a character.
    if (!isUtf8(bytes.subarray(0, bytes.lastIndexOf("\n") + 1)))
      throw new Error(`the record ${hostPath} is corrupt, since it is not UTF-8. Restore it`);
    return parseRecord(bytes.toString(), hostPath);
  }

  /** Resolves once the line is on disk. */
  append(line: Line): Promise<void> {
    this.#queued.push(line);
    return this.#flush();
  }

  /** Replaces it in one step. With nothing to list, there is no file. */
  async replace(contents: Contents): Promise<void> {
    const { hostPath } = this.#place;
    await this.#flush().catch(() => {});
    await this.removeDraft();
    if (contents.entries.size === 0 && !contents.open) await rm(hostPath, { force: true });
    else {
      await withHandle(`${hostPath}.new`, CREATE, async (handle) => {
        await handle.writeFile(formatRecord(contents));
        await handle.sync();
      }).catch(async (error) => {
        await this.removeDraft();
        throw error;
      });
      await rename(`${hostPath}.new`, hostPath);
    }
    await new DirectorySync().sync(dirname(hostPath));
  }

  removeDraft(): Promise<void> {
    return rm(`${this.#place.hostPath}.new`, { force: true });
  }

  get #place(): Place {
    return this.#root.locate(this.#name);
  }

  readonly #flush = batched(() => {
    const text = formatLines(this.#queued.splice(0));
    this.#appended = this.#appended.then(async () => {
      if (text === "") return;
      await withHandle(this.#place.hostPath, APPEND, async (handle) => {
        await handle.appendFile(text);
        await handle.datasync();
      });
    });
    return this.#appended;
  });
}
