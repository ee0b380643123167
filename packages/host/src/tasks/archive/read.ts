import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path/posix";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Header } from "tar-stream";
import { READ, withHandle } from "../../root/durable.ts";
import { ancestorsOf, checkLinkTarget } from "../../root/paths.ts";
import type { Member } from "./manifest.ts";

const MOST_ENTRIES = 200_000;
const GZIP = 0x1f8b;

export interface TarEntry {
  readonly header: Header;
  readonly chunks: AsyncIterable<Buffer>;
}

/** A member, with the position of the entry that has its contents. */
export interface Listed extends Member {
  readonly entry: number;
}

/** Streams the entries of a tar file, which may be gzipped. */
export async function* readTar(hostPath: string, signal: AbortSignal): AsyncGenerator<TarEntry> {
  // Once bundled, a CommonJS package that is loaded on demand has only its default export.
  const { extract } = (await import("tar-stream")).default;
  const { buffer } = await withHandle(hostPath, READ, (handle) => handle.read(Buffer.alloc(2)));
  const tar = extract();
  const unzip = buffer.readUInt16BE() === GZIP ? [createGunzip({ chunkSize: 1 << 18 })] : [];
  // A failure anywhere in the pipeline ends the loop below with that error.
  pipeline([createReadStream(hostPath, { signal }), ...unzip, tar as unknown as NodeJS.WritableStream], () => {});
  for await (const entry of tar) {
    yield { header: entry.header, chunks: entry as AsyncIterable<Buffer> };
    entry.resume();
  }
}

/** Reads a whole archive and refuses a bad one, before anything is unpacked. A hard link counts as a copy. */
export async function listMembers(
  hostPath: string,
  into: string,
  strip: number,
  signal: AbortSignal,
): Promise<Listed[]> {
  const members = new Map<string, Listed>();
  const files = new Map<string, Listed>();
  let count = 0;
  try {
    for await (const { header, chunks } of readTar(hostPath, signal)) {
      if (++count > MOST_ENTRIES) throw new Error(`it has more than ${MOST_ENTRIES} entries`);
      const steps = stepsOf(header.name);
      const path = steps.slice(strip).join("/");
      const member = { entry: count - 1, ...(await memberFor(header, chunks, path, files)) };
      if (member.type === "File") files.set(steps.join("/"), member);
      if (path !== "") members.set(path, member);
    }
    for (const { path, type, holds } of members.values()) {
      const above = ancestorsOf(`/${path}`).map((each) => members.get(each.slice(1)));
      const obstacle = above.find((each) => each && each.type !== "Directory");
      if (obstacle) throw new Error(`${path} lies inside ${obstacle.path}, which is not a directory`);
      if (type !== "Symlink") continue;
      checkLinkTarget(join(into, path), holds);
      if (climbsThroughLink(members, path, holds)) throw new Error(`${path} climbs with ".." from another link`);
    }
    if (members.size === 0) throw new Error(strip > 0 ? `strip: ${strip} leaves nothing of it` : "it is empty");
  } catch (cause) {
    signal.throwIfAborted();
    throw new Error(`cannot unpack it as tar or tar.gz: ${(cause as Error).message}`, { cause });
  }
  return [...members.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function memberFor(
  header: Header,
  chunks: TarEntry["chunks"],
  path: string,
  files: Map<string, Member>,
): Promise<Member> {
  const { name, type, linkname } = header;
  // Whatever was packed with the set-ID bits would get the rights of the user of the run.
  const mode = header.mode & 0o777;
  if (type === "directory") return { path, type: "Directory", mode: mode | 0o700, holds: "" };
  if (type === "symlink" && linkname) return { path, type: "Symlink", mode: 0, holds: linkname };
  if (type === "link") {
    const original = files.get(stepsOf(linkname ?? "").join("/"));
    if (!original) throw new Error(`${name} is a hard link to ${linkname}, which is not an earlier file in it`);
    return { ...original, path };
  }
  const isSparse = Object.keys(header.pax ?? {}).some((key) => key.startsWith("GNU.sparse."));
  if (!["file", "contiguous-file"].includes(type) || isSparse)
    throw new Error(`${name} is not a plain file, a directory or a link`);
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return { path, type: "File", mode: mode | 0o400, holds: hash.digest("hex") };
}

/** Where such a link ends cannot be read from its text. */
function climbsThroughLink(members: ReadonlyMap<string, Member>, path: string, target: string): boolean {
  const steps = target.split("/");
  const passed = steps.slice(0, Math.max(steps.lastIndexOf(".."), 0));
  return passed.some((_, index) => members.get(join(path, "..", ...steps.slice(0, index + 1)))?.type === "Symlink");
}

function stepsOf(name: string): string[] {
  const steps = name.split("/").filter((step) => step !== "" && step !== ".");
  if (steps.includes("..") || name.includes("\0")) throw new Error(`${name} would leave its directory`);
  return steps;
}
