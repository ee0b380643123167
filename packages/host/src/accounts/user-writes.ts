import { TryAgainLater } from "@taskwright/core";
import { idOf, nameWithId, readAccounts } from "../root/accounts.ts";
import { chooseId, promisedIds, taskNaming } from "./declared.ts";
import { accountsNow } from "./forecast.ts";
import { forgetEnded, groupsOf, joining } from "./membership.ts";
import { type AccountEntry, checkUnique, creating, isOurs } from "./ownership.ts";
import { runTool } from "./tools.ts";
import type { Host } from "./turn.ts";
import type { UserSpec } from "./user-spec.ts";

/** The group of a new user who names none, or `undefined` if it is yet to be made. */
export function primaryGroupOfNew(ctx: Host, name: string): string | undefined {
  if (!accountsNow(ctx).groups.has(name)) return undefined;
  if (ctx.tasks.has(`Group/${name}`) || isOurs(ctx, "Group", name)) return name;
  // It may be a group such as "admin" or "docker", whose rights nobody should get by accident.
  throw new Error(`a group named ${name} exists already. To make it this user's, set group: "${name}"`);
}

export async function createUser(ctx: Host, name: string, spec: UserSpec): Promise<void> {
  const accounts = readAccounts(ctx.services.root);
  if (accounts.users.has(name)) throw new TryAgainLater("something else has just created it");
  const { system = false, createHome = !system, unique = true } = spec;
  if (unique) checkUnique(ctx, "User", name, spec.uid);
  const uid = spec.uid ?? chooseId(ctx, accounts, "User", system);
  const ownGroup: AccountEntry = { type: "Group", name, implied: true };
  let group = spec.group ?? primaryGroupOfNew(ctx, name);

  // Left to itself, useradd might give the user's own group an id that another task asks for.
  const promised = promisedIds(ctx, accounts, "Group");
  if (group === undefined && promised.size > 0) {
    const isFree = uid !== undefined && !promised.has(uid) && nameWithId(accounts.groups, uid) === undefined;
    const gid = isFree ? uid : chooseId(ctx, accounts, "Group", system);
    await creating(ctx, [ownGroup], () => runTool(ctx, "groupadd", { gid, system }, name));
    group = name;
  }

  const groups = [...new Set(spec.groups)];
  const options = {
    uid,
    system,
    "non-unique": uid !== undefined && !unique,
    ...(group === undefined ? { "user-group": true } : { gid: group }),
    groups: groups.join(",") || undefined,
    "home-dir": spec.home,
    [createHome ? "create-home" : "no-create-home"]: true,
    shell: spec.shell ?? (system ? "/usr/sbin/nologin" : undefined),
    comment: spec.comment ?? undefined,
  };
  const entry: AccountEntry = { type: "User", name };
  await joining(ctx, name, groups, () =>
    creating(ctx, group === undefined ? [entry, ownGroup] : [entry], () => runTool(ctx, "useradd", options, name)),
  );
}

export async function updateUser(ctx: Host, name: string, spec: UserSpec): Promise<void> {
  const { root } = ctx.services;
  const accounts = readAccounts(root);
  const user = accounts.users.get(name);
  if (!user) throw new TryAgainLater("something else has just deleted it");
  const present = groupsOf(accounts, name);
  const added = [...new Set(spec.groups)].filter((group) => !present.includes(group));
  const gid = spec.group === undefined ? user.gid : idOf(root, "group", spec.group);
  const ifNew = <Value>(wanted: Value | undefined, now: Value): Value | undefined =>
    wanted === now ? undefined : wanted;
  const options = {
    gid: ifNew(gid, user.gid),
    home: ifNew(spec.home, user.home),
    shell: ifNew(spec.shell, user.shell),
    comment: ifNew(spec.comment === null ? "" : spec.comment, user.comment),
    ...(added.length > 0 && { append: true, groups: added.join(",") }),
  };
  if (Object.values(options).every((value) => value === undefined)) return;
  await joining(ctx, name, added, () => runTool(ctx, "usermod", options, name));
}

/** Deletes the account alone: its home and other files stay. */
export async function deleteUser(ctx: Host, name: string): Promise<void> {
  const { root, ledger } = ctx.services;
  const { users, groups } = readAccounts(root);
  const gid = users.get(name)?.gid;
  // userdel takes a user's namesake group too, whoever made it, unless that is also another user's primary group.
  const holder = gid !== undefined && groups.get(name)?.id === gid && !goesWithUser(ctx, name) && `_keep-${gid}`;
  if (holder && !users.has(holder)) {
    const options = { system: true, gid, "no-create-home": true, "home-dir": "/nonexistent", shell: "/bin/false" };
    const entry: AccountEntry = { type: "User", name: holder };
    await creating(ctx, [entry], () => runTool(ctx, "useradd", options, holder));
  }
  try {
    if (users.has(name)) await runTool(ctx, "userdel", {}, name);
  } finally {
    if (holder && isOurs(ctx, "User", holder)) await deleteUser(ctx, holder);
  }
  await forgetEnded(ctx, name);
  await ledger.deleted({ type: "User", name });
}

function goesWithUser(ctx: Host, name: string): boolean {
  const isImplied = ctx.services.ledger.get("Group", name)?.implied === true && isOurs(ctx, "Group", name);
  const isReplaced = ctx.operation === "apply" && ctx.tasks.has(`User/${name}`);
  return isImplied && !isReplaced && !ctx.tasks.has(`Group/${name}`) && !taskNaming(ctx, "Group", name);
}
