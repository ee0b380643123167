import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { type FileHandle, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Placeholder } from "@taskwright/core";

/** Longer contents are streamed, and a plan shows only their size and hash. */
const LONGEST_SHOWN = 256 * 1024;

export type Contents = Buffer | { readonly hostPath: string; readonly size: number };

/** What a file should hold, and whether it comes from a file that not everyone may read. */
export interface Wanted {
  readonly contents: Contents;
  readonly isPrivate: boolean;
}

export function wantedContents(
  dir: string,
  { contents, source }: { contents?: string | Uint8Array | undefined; source?: string | undefined },
): Wanted | undefined {
  if (contents !== undefined) return { contents: Buffer.from(contents), isPrivate: false };
  if (source === undefined) return undefined;
  const hostPath = resolve(dir, source);
  const stats = statSync(hostPath, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`the source ${hostPath} ${stats ? "is not a file" : "does not exist"}`);
  return { contents: contentsAt(hostPath, stats.size), isPrivate: !isWorldReadable(stats.mode) };
}

export function contentsAt(hostPath: string, size: number): Contents {
  return size > LONGEST_SHOWN ? { hostPath, size } : readFileSync(hostPath);
}

export function isWorldReadable(mode: number): boolean {
  return (mode & 0o004) !== 0;
}

/** Contents as a plan shows them. Two are equal only if their bytes are. */
export async function summarize(contents: Contents): Promise<string | Placeholder> {
  const isLoaded = Buffer.isBuffer(contents);
  if (isLoaded && contents.length <= LONGEST_SHOWN && isUtf8(contents) && !contents.includes(0))
    return contents.toString();
  const hash = createHash("sha256");
  for await (const chunk of isLoaded ? [contents] : createReadStream(contents.hostPath)) hash.update(chunk);
  return new Placeholder(`(${isLoaded ? contents.length : contents.size} bytes, sha256 ${hash.digest("hex")})`);
}

export function writeContents(handle: FileHandle, contents: Contents, signal: AbortSignal): Promise<void> {
  if (Buffer.isBuffer(contents)) return handle.writeFile(contents);
  return writeFile(handle, createReadStream(contents.hostPath, { highWaterMark: 1 << 20 }), { signal });
}
