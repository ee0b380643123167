import { defineTask, field, type Owned, Skip, TryAgainLater, z } from "@taskwright/core";
import { explained } from "../errors.ts";
import { readAccounts } from "../root/accounts.ts";
import { chooseId, isUserKept } from "./declared.ts";
import { accountId, checkName } from "./fields.ts";
import { accountsNow, forecastOf } from "./forecast.ts";
import { checkOurs, checkUnique, creating } from "./ownership.ts";
import { runTool } from "./tools.ts";
import { type Host, inTurn } from "./turn.ts";

/** A group to delete has no fields. */
type Found = { readonly gid?: number };

const find = explained((ctx: Host, { name }: { name: string }): Found | undefined => {
  const group = readAccounts(ctx.services.root).groups.get(name);
  return group && { gid: group.id };
});

/**
 * A local group. Users join it with their `groups` field.
 * @example Group("deploy", { gid: 2000 })
 */
export const Group = defineTask({
  type: "Group",
  spec: {
    /** The system chooses one if it is omitted. */
    gid: field(accountId.optional(), { immutable: true }),
    /** Takes a new group's id from the range for services. */
    system: field(z.boolean().optional(), { compare: false }),
    /** `false` lets it share its `gid` with another group. */
    unique: field(z.boolean().optional(), { compare: false }),
  },
  normalizeName: checkName,
  find,
  checkChanges(ctx, { name, known }) {
    if (known.unique !== false) checkUnique(ctx, "Group", name, known.gid);
    forecastOf(ctx)?.addGroup(name, known.gid);
  },
  render: {
    local: (ctx, { name, spec: { gid, system, unique } }) =>
      inTurn(ctx, async () => {
        const accounts = readAccounts(ctx.services.root);
        if (accounts.groups.has(name)) throw new TryAgainLater("something else has just created it");
        if (unique !== false) checkUnique(ctx, "Group", name, gid);
        const options = {
          gid: gid ?? chooseId(ctx, accounts, "Group", system),
          system,
          "non-unique": gid !== undefined && unique === false,
        };
        await creating(ctx, [{ type: "Group", name }], () => runTool(ctx, "groupadd", options, name));
      }),
  },
  owned,
  async checkDelete(ctx, { name }) {
    await checkOurs(ctx, "Group", name);
    checkUnused(ctx, name);
    forecastOf(ctx)?.groups.delete(name);
  },
  delete: (ctx, { name }) =>
    inTurn(ctx, async () => {
      checkUnused(ctx, name);
      if (accountsNow(ctx).groups.has(name)) await runTool(ctx, "groupdel", {}, name);
      await ctx.services.ledger.deleted({ type: "Group", name });
    }),
  outputs: { name: (_, { name }) => name, gid: ({ gid }) => gid as number },
});

function checkUnused(ctx: Host, name: string): void {
  const { users, groups } = accountsNow(ctx);
  const group = groups.get(name);
  const member = [...users].find(([, { gid }]) => gid === group?.id)?.[0] ?? group?.members[0];
  if (member !== undefined) throw new Skip(`kept, since ${member} is in it`);
}

/** A group that came with a user is wanted for as long as that user is. */
function owned(ctx: Host): Owned<Found>[] {
  return [...ctx.services.ledger.entries.values()].flatMap(({ type, name, implied }) => {
    if (type !== "Group" || (implied && isUserKept(ctx, name) && !ctx.tasks.has(`Group/${name}`))) return [];
    return { name, state: {} };
  });
}
