import {
  type Change,
  type Changed,
  defineTask,
  diffFields,
  isUnknown,
  type Observed,
  type Owned,
} from "@taskwright/core";
import { explained } from "../errors.ts";
import { nameWithId, readAccounts } from "../root/accounts.ts";
import { checkArguments } from "../system/arguments.ts";
import { providersOf } from "./declared.ts";
import { checkName } from "./fields.ts";
import { accountsNow, expectedId, forecastOf } from "./forecast.ts";
import { groupsOf, staleMemberships } from "./membership.ts";
import { checkOurs, checkUnique } from "./ownership.ts";
import { type Host, inTurn } from "./turn.ts";
import { type UserSpec, userFields } from "./user-spec.ts";
import { createUser, deleteUser, primaryGroupOfNew, updateUser } from "./user-writes.ts";

interface Found {
  readonly uid: number;
  readonly gid: number;
  readonly group: string | number;
  readonly groups: readonly string[];
  readonly home: string;
}

/**
 * A local user, who has no password until something else sets one.
 * @example User("shop", { system: true, home: "/var/lib/shop", groups: ["ssl-cert"] })
 */
export const User = defineTask({
  type: "User",
  spec: userFields,
  checkSpec: checkArguments,
  normalizeName: checkName,
  follows: (ctx, { name, known: { group = name, groups } }) =>
    [group, ...(groups ?? [])].flatMap((each) => providersOf(ctx, each)),
  find: explained(find),
  diff,
  checkChanges,
  render: {
    local: (ctx, { name, spec, actual }) => inTurn(ctx, () => (actual ? updateUser : createUser)(ctx, name, spec)),
  },
  findDeletions(ctx, { name, spec: { groups }, actual }) {
    const unwanted = groups === undefined ? [] : actual.groups.filter((group) => !groups?.includes(group));
    return staleMemberships(ctx, name, unwanted);
  },
  async checkDelete(ctx, { name }) {
    await checkOurs(ctx, "User", name);
    const forecast = forecastOf(ctx);
    forecast?.users.delete(name);
    for (const group of forecast?.groups.keys() ?? []) forecast?.setMember(name, group, false);
  },
  delete: (ctx, { name }) => inTurn(ctx, () => deleteUser(ctx, name)),
  owned,
  outputs: {
    name: (_, { name }) => name,
    uid: ({ uid }) => uid,
    // Reading `group` makes it unknown in a dry run that changes the group.
    gid: ({ gid, group }) => (typeof group === "number" ? group : gid),
    home: ({ home }) => home,
  },
});

function find(ctx: Host, { name }: { name: string }): Found | undefined {
  const accounts = readAccounts(ctx.services.root);
  const user = accounts.users.get(name);
  if (!user) return undefined;
  const { id: uid, ...rest } = user;
  return { ...rest, uid, group: nameWithId(accounts.groups, user.gid) ?? user.gid, groups: groupsOf(accounts, name) };
}

/** A user is deleted before the groups that it is in now, whoever put it there. */
function owned(ctx: Host): Owned<Found>[] {
  return [...ctx.services.ledger.entries.values()].flatMap(({ type, name }) => {
    if (type !== "User") return [];
    const user = find(ctx, { name });
    const follows = [name, user?.group ?? [], user?.groups ?? []].flat().map((group) => `Group/${group}`);
    // With a state, one that is gone already is still dropped from the record.
    return { name, follows, state: user ?? ({} as Found) };
  });
}

function diff(ctx: Host, { planned, known, actual }: Observed<UserSpec, Found | undefined>): Change[] {
  const { group, groups, ...plain } = planned;
  const changes = diffFields(userFields, plain, actual);
  if (isUnknown(group) || (known.group !== undefined && expectedId(ctx, "group", known.group) !== actual?.gid)) {
    changes.push({ path: ["group"], before: actual?.group, after: group });
  }
  const before = actual?.groups ?? [];
  const after = Array.isArray(groups) ? [...new Set([...before, ...groups])] : (groups ?? before);
  if (!Array.isArray(after) || after.length > before.length) {
    changes.push({ path: ["groups"], before: actual?.groups, after });
  }
  return changes;
}

function checkChanges(ctx: Host, { name, known, planned, actual }: Changed<UserSpec, Found>): void {
  if (!actual && known.unique !== false) checkUnique(ctx, "User", name, known.uid);
  const primary = actual || planned.group !== undefined ? known.group : primaryGroupOfNew(ctx, name);
  const gid = primary === undefined ? actual?.gid : expectedId(ctx, "group", primary);
  if (typeof primary === "number" && nameWithId(accountsNow(ctx).groups, primary) === undefined) {
    throw new Error(`no group has the id ${primary}`);
  }
  for (const group of known.groups ?? []) expectedId(ctx, "group", group);

  const forecast = forecastOf(ctx);
  forecast?.users.set(name, {
    id: actual?.uid ?? known.uid ?? forecast.newId(),
    gid: gid ?? (planned.group === undefined ? forecast.addGroup(name) : forecast.newId()),
    comment: "",
    home: "",
    shell: "",
  });
  for (const group of known.groups ?? []) forecast?.setMember(name, group, true);
}
