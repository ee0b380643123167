import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, realpath, rm, writeFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export interface ScratchDirectory extends AsyncDisposable {
  readonly path: string;
  /** Writes a file, with its parent directories, and returns its absolute path. */
  write(name: string, contents: string | Uint8Array, options?: { readonly mode?: number }): Promise<string>;
  remove(): Promise<void>;
}

// Input ends with no line when we die. The pause lets the servers that write here be killed first.
const JANITOR = 'read _ || { sleep 1; rm -rf -- "$1"; }';

/** A private temporary directory, removed on disposal or else when this process ends, however it ends. */
export async function scratchDirectory(): Promise<ScratchDirectory> {
  // The janitor starts first, so that there is no moment in which a kill leaves the directory behind.
  const path = join(await realpath(tmpdir()), `taskwright-${randomBytes(6).toString("hex")}`);
  const janitor = spawn("/bin/sh", ["-c", JANITOR, "sh", path], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  janitor.unref();
  // Dismissing the janitor twice is harmless.
  (janitor.stdin as Socket).unref().on("error", () => {});
  await mkdir(path, { mode: 0o700 });

  const remove = async () => {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
    janitor.stdin.end("\n");
  };
  return {
    path,
    remove,
    [Symbol.asyncDispose]: remove,
    async write(name, contents, options) {
      const file = join(path, name);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, contents, options);
      return file;
    },
  };
}
