import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { createReadStream, readFileSync, realpathSync, statSync } from "node:fs";
import { type FileHandle, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type Context, Placeholder } from "@taskwright/core";
import { type Download, download } from "./download.ts";

/** Longer contents are streamed, and a plan shows only their size and hash. */
const LONGEST_SHOWN = 256 * 1024;

export type Contents = Buffer | { readonly hostPath: string; readonly size: number } | Download;

/** What a file should hold, and whether it comes from a file that not everyone may read. */
export interface Wanted {
  readonly contents: Contents;
  readonly isPrivate: boolean;
}

interface Origin {
  readonly contents?: string | Uint8Array | undefined;
  readonly source?: string | undefined;
  readonly url?: string | undefined;
  readonly sha256?: string | undefined;
}

export function wantedContents(dir: string, { contents, source, url, sha256 }: Origin): Wanted | undefined {
  if (contents !== undefined) return { contents: Buffer.from(contents), isPrivate: false };
  if (url !== undefined && sha256 !== undefined) return { contents: { url, sha256 }, isPrivate: false };
  if (source === undefined) return undefined;
  const { hostPath, size, mode } = sourceAt(dir, source);
  return { contents: contentsAt(hostPath, size), isPrivate: !isWorldReadable(mode) };
}

export function sourceAt(dir: string, source: string): { hostPath: string; size: number; mode: number } {
  const path = resolve(dir, source);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`the source ${path} ${stats ? "is not a file" : "does not exist"}`);
  return { hostPath: realpathSync(path), size: stats.size, mode: stats.mode };
}

export function contentsAt(hostPath: string, size: number): Contents {
  return size > LONGEST_SHOWN ? { hostPath, size } : readFileSync(hostPath);
}

export function isWorldReadable(mode: number): boolean {
  return (mode & 0o004) !== 0;
}

export function isDownload(contents: unknown): contents is Download {
  return typeof contents === "object" && contents !== null && "url" in contents;
}

/** Contents as a plan shows them. Two are equal only if their bytes are. A download is known only by its hash. */
export async function summarize(contents: Contents, byHash = false): Promise<string | Placeholder> {
  if (byHash || isDownload(contents)) return new Placeholder(`(sha256 ${await hashOf(contents)})`);
  const isLoaded = Buffer.isBuffer(contents);
  if (isLoaded && contents.length <= LONGEST_SHOWN && isUtf8(contents) && !contents.includes(0))
    return contents.toString();
  return new Placeholder(`(${isLoaded ? contents.length : contents.size} bytes, sha256 ${await hashOf(contents)})`);
}

export async function hashOf(contents: Contents): Promise<string> {
  if (isDownload(contents)) return contents.sha256;
  const hash = createHash("sha256");
  for await (const chunk of Buffer.isBuffer(contents) ? [contents] : readChunks(contents.hostPath)) hash.update(chunk);
  return hash.digest("hex");
}

export function writeContents(ctx: Context<unknown>, handle: FileHandle, contents: Contents): Promise<void> {
  if (Buffer.isBuffer(contents)) return handle.writeFile(contents);
  if (isDownload(contents)) return download(ctx, contents, handle);
  return writeFile(handle, readChunks(contents.hostPath), { signal: ctx.signal });
}

function readChunks(hostPath: string): AsyncIterable<Buffer> {
  return createReadStream(hostPath, { highWaterMark: 1 << 20 });
}
