import type { FileHandle } from "node:fs/promises";
import { type Change, isUnknown, z } from "@taskwright/core";
import { providersOf } from "../accounts/declared.ts";
import { accountId } from "../accounts/fields.ts";
import { expectedId } from "../accounts/forecast.ts";
import type { Host } from "../accounts/turn.ts";
import { type AccountField, idOf } from "../root/accounts.ts";
import type { Root } from "../root/root.ts";
import { formatMode, mode } from "./mode.ts";

type Account = number | string;

export interface PermissionSpec {
  readonly mode?: number | undefined;
  readonly owner?: Account | undefined;
  readonly group?: Account | undefined;
}

/** What is left out stays as it is. */
export interface Permissions {
  readonly mode?: number | undefined;
  readonly uid?: number | undefined;
  readonly gid?: number | undefined;
}

const account = z.union([accountId, z.string().regex(/^[^\s:]+$/, "is not a name or a number")]);

export const permissionFields = {
  /** Such as `0o644`. */
  mode: mode.optional(),
  /** A user id, or a name in the root's `/etc/passwd`. */
  owner: account.optional(),
  /** A group id, or a name in the root's `/etc/group`. */
  group: account.optional(),
};

/** The keys of the tasks that provide an owner and a group. */
export function declaredOwners(ctx: Host, { owner, group }: { owner?: unknown; group?: unknown }): string[] {
  return [...(typeof owner === "string" ? [`User/${owner}`] : []), ...providersOf(ctx, group)];
}

export function diffPermissions(
  ctx: Host,
  planned: { readonly [Field in keyof PermissionSpec]: unknown },
  actual: Permissions | undefined,
): Change[] {
  const changes: Change[] = [];
  if (planned.mode !== undefined && planned.mode !== actual?.mode) {
    const show = (bits: unknown): unknown => (typeof bits === "number" ? formatMode(bits) : bits);
    changes.push({ path: ["mode"], before: show(actual?.mode), after: show(planned.mode) });
  }
  const ids = { owner: actual?.uid, group: actual?.gid };
  for (const [field, before] of Object.entries(ids) as [AccountField, number | undefined][]) {
    const after = planned[field];
    if (after === undefined || (!isUnknown(after) && expectedId(ctx, field, after as Account) === before)) continue;
    changes.push({ path: [field], before, after });
  }
  return changes;
}

/** The spec's permissions, with `otherwise` for what it omits. */
export function permissionsFor(
  root: Root,
  { mode, owner, group }: PermissionSpec,
  otherwise: Permissions,
): Permissions {
  return {
    mode: mode ?? otherwise.mode,
    uid: owner === undefined ? otherwise.uid : idOf(root, "owner", owner),
    gid: group === undefined ? otherwise.gid : idOf(root, "group", group),
  };
}

export async function setPermissions(handle: FileHandle, wanted: Permissions): Promise<void> {
  if (wanted.uid === undefined && wanted.gid === undefined && wanted.mode !== undefined)
    return handle.chmod(wanted.mode);
  const now = await handle.stat();
  const { mode = now.mode & 0o7777, uid = now.uid, gid = now.gid } = wanted;
  if (uid !== now.uid || gid !== now.gid) {
    // The new owner must not get, even for a moment, what only the old mode allowed.
    await handle.chmod(now.mode & mode);
    await handle.chown(uid, gid).catch(async (error) => {
      await handle.chmod(now.mode & 0o7777);
      throw error;
    });
  }
  // Last, since a change of owner clears the set-ID bits.
  await handle.chmod(mode);
}
