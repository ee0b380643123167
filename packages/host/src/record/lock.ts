import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join, relative } from "node:path";
import { TryAgainLater } from "@taskwright/core";
import { hasCode } from "../errors.ts";
import type { Root } from "../root/root.ts";
import { makeStateDirectory } from "./state-directory.ts";

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_DIRECTORY = 70;
const SOCKET = /^lock-(\d+)-[0-9a-f]+$/;

/**
 * Lets one run at a time write to a root. Each run listens on a socket of its own in the state directory, and goes
 * ahead only if no other socket there answers. The kernel silences a dead run's socket, so no lock is ever stuck.
 */
export class Lock {
  readonly #root: Root;
  readonly #holders = new Set<object>();
  #unlock: (() => Promise<void>) | undefined;

  constructor(root: Root) {
    this.#root = root;
  }

  isHeldBy(holder: object): boolean {
    return this.#holders.has(holder);
  }

  /** The contexts of one run hold it together. */
  async take(holder: object): Promise<void> {
    this.#unlock ??= await lock(this.#root).catch((cause) => {
      // A destroy that is ending removes the state directory.
      throw hasCode(cause, "ENOENT") ? new TryAgainLater(`cannot lock: ${cause.message}`, { cause }) : cause;
    });
    this.#holders.add(holder);
  }

  async release(holder: object): Promise<void> {
    this.#holders.delete(holder);
    if (this.#holders.size > 0) return;
    await this.#unlock?.();
    this.#unlock = undefined;
  }
}

async function lock(root: Root): Promise<() => Promise<void>> {
  const directory = makeStateDirectory(root);
  const descriptor = openSync(directory, "r");
  const spellings = [directory, relative(".", directory)];
  const address =
    spellings.find((each) => Buffer.byteLength(each) <= LONGEST_DIRECTORY) ?? `/proc/self/fd/${descriptor}`;
  const own = `lock-${process.pid}-${randomBytes(6).toString("hex")}`;
  const server = createServer((socket) => socket.destroy()).unref();
  const unlock = async (): Promise<void> => {
    await new Promise((resolve) => server.close(resolve));
    closeSync(descriptor);
  };

  try {
    await once(server.listen({ path: join(address, own), exclusive: true }), "listening").catch((error) => {
      // Node reports a directory that has vanished as EACCES. Reading it tells the two apart.
      readdirSync(directory);
      throw error;
    });
    const sockets = readdirSync(directory).filter((name) => SOCKET.test(name));
    // Another run took it for dead in the instant before it listened.
    if (!sockets.includes(own)) throw new TryAgainLater(`another run is working on ${root.directory}`);
    for (const name of sockets.filter((each) => each !== own)) {
      if (await answers(join(address, name))) {
        throw new TryAgainLater(`another run (process ${SOCKET.exec(name)?.[1]}) is working on ${root.directory}`);
      }
      rmSync(join(directory, name), { force: true });
    }
    return unlock;
  } catch (error) {
    await unlock();
    throw error;
  }
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    if (hasCode(error, "ECONNREFUSED", "ENOENT")) return false;
    if (hasCode(error, "EAGAIN", "ECONNRESET")) return true;
    throw error;
  } finally {
    socket.destroy();
  }
}
