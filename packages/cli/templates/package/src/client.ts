import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** What the context gives its tasks. */
export interface Services {
  readonly client: Client;
}

export interface Fields {
  readonly value: string;
}

export interface Item extends Fields {
  readonly id: string;
  readonly name: string;
  /** The config and context that created it. */
  readonly owner?: string;
}

/** Keeps each item in a JSON file. Replace these methods with calls to the system that you manage. */
export class Client {
  readonly #dir: string;
  readonly #owner: string;

  constructor(dir: string, owner: string) {
    this.#dir = dir;
    this.#owner = owner;
  }

  /** `undefined` means certainly missing. Any doubt must throw, or the item would be created twice. */
  async get(name: string): Promise<Item | undefined> {
    return existsSync(this.#file(name)) ? read(this.#file(name)) : undefined;
  }

  async listOurs(): Promise<Item[]> {
    const files = existsSync(this.#dir) ? await readdir(this.#dir) : [];
    const items: Item[] = [];
    for (const file of files) if (file.endsWith(".json")) items.push(await read(join(this.#dir, file)));
    return items.filter((item) => item.owner === this.#owner);
  }

  create(name: string, fields: Fields): Promise<Item> {
    return this.#save({ id: randomUUID(), name, owner: this.#owner, ...fields });
  }

  update(item: Item, fields: Fields): Promise<Item> {
    return this.#save({ ...item, ...fields });
  }

  delete(item: Item): Promise<void> {
    return rm(this.#file(item.name));
  }

  async #save(item: Item): Promise<Item> {
    const file = this.#file(item.name);
    await mkdir(this.#dir, { recursive: true });
    await writeFile(`${file}.new`, JSON.stringify(item), { mode: 0o600 });
    await rename(`${file}.new`, file);
    return item;
  }

  #file(name: string): string {
    return join(this.#dir, `${encodeURIComponent(name)}.json`);
  }
}

async function read(file: string): Promise<Item> {
  return JSON.parse(await readFile(file, "utf8"));
}
