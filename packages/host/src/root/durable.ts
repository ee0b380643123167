import { constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { hasCode } from "../errors.ts";

/** Opens what is at a path, never through a link, and closes it after use. */
export async function withHandle<Result>(
  hostPath: string,
  flags: number,
  use: (handle: FileHandle) => Promise<Result>,
): Promise<Result> {
  const handle = await open(hostPath, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, 0o600);
  try {
    return await use(handle);
  } catch (error) {
    // Node names no path in the error of a write, as on a full disk.
    if (hasCode(error, "ENOSPC", "EDQUOT", "EIO")) (error as Error).message += ` '${hostPath}'`;
    throw error;
  } finally {
    await handle.close();
  }
}

export const READ: number = constants.O_RDONLY;
export const APPEND: number = constants.O_WRONLY | constants.O_APPEND;
export const CREATE: number = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL;

/** Lets many callers share one flush. Each waits for a flush that starts after its call. */
export function batched(flush: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      const current = flush();
      running = current.catch(() => {});
      return current;
    });
    return next;
  };
}

/** Makes the names in directories survive a power cut. */
export class DirectorySync {
  readonly #flushes = new Map<string, () => Promise<void>>();

  sync(hostPath: string): Promise<void> {
    const flush = this.#flushes.get(hostPath) ?? batched(() => withHandle(hostPath, READ, (handle) => handle.sync()));
    this.#flushes.set(hostPath, flush);
    return flush();
  }
}
