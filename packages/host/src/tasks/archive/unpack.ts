import { type FileHandle, writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { ensureDirectory, install, installLink } from "../../record/creation.ts";
import { settleAll } from "../../record/parts.ts";
import { describeKind, typeOf } from "../../root/kinds.ts";
import type { Place } from "../../root/root.ts";
import { contentsAt, writeContents } from "../contents.ts";
import { changePermissions, checkUnreserved, type Host } from "../path-task.ts";
import { type Permissions, setPermissions } from "../permissions.ts";
import { placeOf } from "./drift.ts";
import type { Member } from "./manifest.ts";
import { type Listed, readTar } from "./read.ts";

/** Files up to this size are read ahead, so that many can wait for the disk together. */
const LARGEST_BUFFERED = 1 << 20;
const AT_ONCE = 64;

export interface Unpacking {
  readonly key: string;
  readonly hostPath: string;
  readonly into: string;
  readonly owners: Permissions;
}

/** Writes these members, each in one step. */
export async function unpack(ctx: Host, job: Unpacking, members: readonly Listed[]): Promise<void> {
  const { key, into, owners } = job;
  const limit = pLimit(AT_ONCE);
  const each = (type: Member["type"], write: (member: Member) => Promise<void>, depth?: number): Promise<void> => {
    const chosen = members.filter((member) => member.type === type && (depth ?? depthOf(member)) === depthOf(member));
    return settleAll(chosen.map((member) => limit(write, member)));
  };

  await ensureDirectory(ctx, ctx.services.root.locate(into));
  for (const depth of [...new Set(members.map(depthOf))].sort((a, b) => a - b)) {
    const write = (member: Member): Promise<void> => {
      const place = freePlaceOf(ctx, into, member);
      if (place.stats) return changePermissions(place, owners);
      return ensureDirectory(ctx, place, (handle) => setPermissions(handle, { ...owners, mode: member.mode }), key);
    };
    await each("Directory", write, depth);
  }
  await unpackFiles(ctx, job, members);
  await each("Symlink", (member) => installLink(ctx, freePlaceOf(ctx, into, member), member.holds, key));
}

async function unpackFiles(
  ctx: Host,
  { key, hostPath, into, owners }: Unpacking,
  members: readonly Listed[],
): Promise<void> {
  const wanted = new Map<number, Member[]>();
  for (const member of members) {
    if (member.type === "File") wanted.set(member.entry, [...(wanted.get(member.entry) ?? []), member]);
  }
  const write = async (member: Member, fill: (handle: FileHandle) => Promise<void>): Promise<void> => {
    const place = freePlaceOf(ctx, into, member);
    const permissions = { mode: member.mode, uid: owners.uid ?? place.stats?.uid, gid: owners.gid ?? place.stats?.gid };
    await install(ctx, place, "File", (handle) => fill(handle).then(() => setPermissions(handle, permissions)), key);
  };
  const writeAll = async (
    [first, ...copies]: Member[],
    source: Buffer | AsyncIterable<Buffer>,
    size: number,
  ): Promise<void> => {
    if (!first) return;
    await write(first, (handle) => writeFile(handle, source));
    for (const copy of copies) {
      await write(copy, (handle) => writeContents(ctx, handle, contentsAt(placeOf(ctx, into, first).hostPath, size)));
    }
  };

  if (wanted.size === 0) return;
  const underWay: Promise<void>[] = [];
  let index = 0;
  try {
    for await (const { header, chunks } of readTar(hostPath, ctx.signal)) {
      const names = wanted.get(index++);
      if (!names) continue;
      if (header.size > LARGEST_BUFFERED) await writeAll(names, chunks, header.size);
      else {
        const writing = writeAll(names, await buffer(chunks), header.size);
        // Its failure is raised when its turn comes.
        writing.catch(() => {});
        if (underWay.push(writing) >= AT_ONCE) await underWay.shift();
      }
    }
  } finally {
    await settleAll(underWay);
  }
}

/** Where a member goes. What is of another type there is not ours to remove. */
function freePlaceOf(ctx: Host, into: string, member: Member): Place {
  const place = placeOf(ctx, into, member);
  checkUnreserved(ctx, place);
  if (!place.stats || typeOf(place.stats) === member.type) return place;
  throw new Error(
    `${place.path} is ${describeKind(place.stats)}, and the archive has a ${member.type.toLowerCase()} there`,
  );
}

function depthOf({ path }: Member): number {
  return path.split("/").length;
}
