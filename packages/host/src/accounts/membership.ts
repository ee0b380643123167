import { defineTask, type Owned, type StalePart } from "@taskwright/core";
import type { Entry } from "../record/format.ts";
import { type Accounts, readAccounts } from "../root/accounts.ts";
import { isUserKept } from "./declared.ts";
import { forecastOf } from "./forecast.ts";
import { runTool } from "./tools.ts";
import { type Host, inTurn } from "./turn.ts";

interface Pair {
  readonly user: string;
  readonly group: string;
}

/** Names a membership that we gave to a user who is not ours, when a run deletes it. It is never declared. */
export const Membership = defineTask({
  type: "Membership",
  spec: {},
  normalizeName() {
    throw new Error("declare it with the groups field of a User");
  },
  find: (_: Host): Pair | undefined => undefined,
  render: {},
  owned: (ctx): Owned<Pair>[] =>
    ourMemberships(ctx)
      .filter(({ user }) => !isUserKept(ctx, user) && !ctx.services.ledger.get("User", user))
      .map((pair) => ({ name: entryOf(pair).name, state: pair, follows: [`Group/${pair.group}`] })),
  checkDelete: (ctx, { actual }) => forecastOf(ctx)?.setMember(actual.user, actual.group, false),
  delete: (ctx, { actual }) => leave(ctx, actual),
});

export function groupsOf({ groups }: Accounts, user: string): string[] {
  return [...groups].flatMap(([name, { members }]) => (members.includes(user) ? name : []));
}

/** Claims memberships ahead of the change that adds them, and gives up those that it did not add. */
export async function joining(ctx: Host, user: string, groups: string[], change: () => Promise<void>): Promise<void> {
  await Promise.all(groups.map((group) => ctx.services.ledger.claim(entryOf({ user, group }))));
  try {
    await change();
  } catch (error) {
    await forgetEnded(ctx, user);
    throw error;
  }
}

export async function forgetEnded(ctx: Host, user: string): Promise<void> {
  const ended = ourMemberships(ctx).filter((pair) => pair.user === user && !holds(ctx, pair));
  await Promise.all(ended.map((pair) => ctx.services.ledger.deleted(entryOf(pair))));
}

/** Those of these memberships that we added, as parts to delete. */
export function staleMemberships(ctx: Host, user: string, groups: readonly string[]): StalePart[] {
  const ours = groups.filter((group) => ctx.services.ledger.get("Membership", entryOf({ user, group }).name));
  for (const group of ours) forecastOf(ctx)?.setMember(user, group, false);
  return ours.map((group) => ({
    part: `membership of ${group}`,
    delete: (ctx) => leave(ctx as Host, { user, group }),
  }));
}

function leave(ctx: Host, pair: Pair): Promise<void> {
  return inTurn(ctx, async () => {
    if (holds(ctx, pair)) await runTool(ctx, "gpasswd", { delete: pair.user }, pair.group);
    await ctx.services.ledger.deleted(entryOf(pair));
  });
}

function holds(ctx: Host, { user, group }: Pair): boolean {
  return readAccounts(ctx.services.root).groups.get(group)?.members.includes(user) ?? false;
}

function entryOf({ user, group }: Pair): Entry {
  return { type: "Membership", name: `${user}:${group}`, implied: true };
}

function ourMemberships(ctx: Host): Pair[] {
  return [...ctx.services.ledger.entries.values()].flatMap(({ type, name }) => {
    const [user = "", group = ""] = name.split(":");
    return type === "Membership" ? { user, group } : [];
  });
}
