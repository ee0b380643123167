import { randomUUID } from "node:crypto";
import { link, readdir, readFile, rename, rm, stat, unlink } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import type { Backend } from "./config-base.ts";
import { followLinks, ignoring, makeDirectory, syncDirectory, writeNew } from "./files.ts";
import { checkSize } from "./limits.ts";

const STAGING = ".staging";
const STAGED = /^(\d+)-[0-9a-f-]{36}$/;
const ABANDONED_AFTER = 3_600_000;

/** A config base in a local directory. A file is complete and on the disk before it gets its name. */
export class Directory implements Backend {
  readonly location: string;
  #swept = false;

  constructor(path: string) {
    this.location = path;
  }

  async read(name: string): Promise<Buffer | undefined> {
    const path = await this.#locate(name);
    const stats = await stat(path).catch(ignoring("ENOENT"));
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("it is not a regular file");
    checkSize(stats.size);
    return readFile(path).catch(ignoring("ENOENT"));
  }

  async list(directory: string): Promise<string[]> {
    const entries = await readdir(await this.#locate(directory), { withFileTypes: true }).catch(ignoring("ENOENT"));
    const names = (entries ?? [])
      .filter(({ name }) => !name.startsWith("."))
      .map((entry) => (entry.isDirectory() ? this.list(`${directory}${entry.name}/`) : directory + entry.name));
    return (await Promise.all(names)).flat();
  }

  async write(name: string, contents: Buffer): Promise<void> {
    await this.#publish(name, contents, rename);
  }

  async create(name: string, contents: Buffer): Promise<boolean> {
    // Unlike a rename, a hard link fails if the name is taken.
    const linked = await this.#publish(name, contents, (from, to) =>
      link(from, to).then(() => true, ignoring("EEXIST")),
    );
    return linked ?? false;
  }

  async remove(name: string): Promise<void> {
    const path = await this.#locate(name);
    await unlink(path).then(() => syncDirectory(dirname(path)), ignoring("ENOENT"));
  }

  async #publish<Result>(
    name: string,
    contents: Buffer,
    move: (from: string, to: string) => Promise<Result>,
  ): Promise<Result> {
    const [path, staging] = await Promise.all([this.#locate(name), this.#locate(STAGING)]);
    await makeDirectory(staging);
    await this.#sweep(staging);
    const staged = join(staging, `${Date.now()}-${randomUUID()}`);
    try {
      await writeNew(staged, contents);
      await makeDirectory(dirname(path));
      const result = await move(staged, path);
      await syncDirectory(dirname(path));
      return result;
    } finally {
      await rm(staged, { force: true });
    }
  }

  /** Removes what killed runs left half written. */
  async #sweep(staging: string): Promise<void> {
    if (this.#swept) return;
    this.#swept = true;
    for (const name of await readdir(staging)) {
      if (Date.now() - Number(STAGED.exec(name)?.[1]) > ABANDONED_AFTER) await rm(join(staging, name), { force: true });
    }
  }

  async #locate(name: string): Promise<string> {
    const base = await followLinks(this.location);
    const path = await followLinks(join(base, name));
    if (!join(path, sep).startsWith(join(base, sep))) throw new Error("a link leads out of the config base");
    return path;
  }
}
