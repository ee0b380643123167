import { Skip } from "@taskwright/core";
import type { Entry } from "../record/format.ts";
import { nameWithId, readAccounts } from "../root/accounts.ts";
import { type AccountType, tableOf, taskNaming } from "./declared.ts";
import { accountsNow } from "./forecast.ts";
import type { Host } from "./turn.ts";

export type AccountEntry = Entry & { readonly type: AccountType };

/** Claims accounts ahead of their creation. Afterwards it records their ids, and gives up those that were not made. */
export async function creating(
  ctx: Host,
  entries: readonly AccountEntry[],
  create: () => Promise<void>,
): Promise<void> {
  const { root, ledger } = ctx.services;
  await Promise.all(entries.map((entry) => ledger.claim(entry)));
  const settle = (failure?: Error): Promise<unknown> => {
    const accounts = readAccounts(root);
    const isOfOthers = /already exists/.test(failure?.message ?? "");
    return Promise.all(
      entries.map((entry) => {
        const id = tableOf(accounts, entry.type).get(entry.name)?.id;
        return id === undefined || isOfOthers ? ledger.deleted(entry) : ledger.claim({ ...entry, data: { id } });
      }),
    );
  };
  await create().catch((error) => settle(error).then(() => Promise.reject(error)));
  await settle();
}

/** Whether we created an account, and no namesake has taken its place. */
export function isOurs(ctx: Host, type: AccountType, name: string): boolean {
  const entry = ctx.services.ledger.get(type, name);
  const id = tableOf(readAccounts(ctx.services.root), type).get(name)?.id;
  return entry !== undefined && (id === undefined || (entry.data?.id ?? id) === id);
}

/** Keeps a namesake of our account, and an account that a task still names. */
export async function checkOurs(ctx: Host, type: AccountType, name: string): Promise<void> {
  if (!isOurs(ctx, type, name)) {
    if (!ctx.dryRun) await ctx.services.ledger.deleted({ type, name });
    throw new Skip("kept, since it has another id than the one we created");
  }
  const isReplaced = ctx.operation === "apply" && ctx.tasks.has(`${type}/${name}`);
  const task = isReplaced ? undefined : taskNaming(ctx, type, name);
  if (task) throw new Skip(`kept, since ${task} names it`);
}

/** Two accounts with one id have each other's files, so that must be asked for. */
export function checkUnique(ctx: Host, type: AccountType, name: string, id: number | undefined): void {
  const holder = id === undefined ? undefined : nameWithId(tableOf(accountsNow(ctx), type), id);
  if (holder === undefined || holder === name) return;
  throw new Error(`${type === "User" ? "uid" : "gid"} ${id} belongs to ${holder}. To share it, set unique: false`);
}
