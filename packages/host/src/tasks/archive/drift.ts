import { readlinkSync } from "node:fs";
import { join } from "node:path/posix";
import { typeOf } from "../../root/kinds.ts";
import type { Place } from "../../root/root.ts";
import { siteOf } from "../../site.ts";
import { contentsAt, hashOf } from "../contents.ts";
import { foundAt, type Host } from "../path-task.ts";
import { diffPermissions } from "../permissions.ts";
import type { Member } from "./manifest.ts";

export interface Owners {
  /** The key of the archive's task. */
  readonly key: string;
  readonly owner?: unknown;
  readonly group?: unknown;
}

/** Where a member goes. A link in the place of a directory is followed, as `/bin` often is one. Others are replaced. */
export function placeOf({ services: { root } }: Host, into: string, { path, type }: Member): Place {
  return type === "Directory" ? root.locate(join(into, path)) : root.locateLink(join(into, path));
}

/** The members that are missing or differ. A path that another task declares is that task's. */
export async function driftOf<Each extends Member>(
  ctx: Host,
  into: string,
  members: readonly Each[],
  owners: Owners,
): Promise<Each[]> {
  const drifted: Each[] = [];
  for (const member of members) {
    ctx.signal.throwIfAborted();
    if (!(await isInPlace(ctx, into, member, owners))) drifted.push(member);
  }
  return drifted;
}

async function isInPlace(ctx: Host, into: string, member: Member, { key, owner, group }: Owners): Promise<boolean> {
  const { type, mode, holds } = member;
  const place = ctx.services.root.tryLocate(join(into, member.path), type === "Directory" ? type : "Symlink");
  if (place && siteOf(ctx).declared.has(place.path)) return true;
  if (!place?.stats || typeOf(place.stats) !== type) return false;
  if (type === "Symlink") return readlinkSync(place.hostPath) === holds;
  if (type === "Directory") {
    // One that was there before, such as `/usr/bin`, keeps its mode and owner.
    const isOurs = ctx.services.ledger.get(type, place.path)?.of === key;
    return !isOurs || diffPermissions(ctx, { owner, group }, foundAt(place)).length === 0;
  }
  if (diffPermissions(ctx, { mode, owner, group }, foundAt(place)).length > 0) return false;
  return (await hashOf(contentsAt(place.hostPath, place.stats.size))) === holds;
}
