import type { Context } from "@taskwright/core";
import type { HostServices } from "../services.ts";

type Host = Context<HostServices>;

/** The type of the record's entries for what must still happen, such as a restart. */
export const OWED = "Owed";

/** Something that a change makes necessary. It is written down ahead of the change, so that no kill can lose it. */
export interface Debt {
  readonly isOwed: boolean;
  owe(): Promise<void>;
  settle(): Promise<void>;
}

export function debtOf({ services: { ledger } }: Host, key: string, action: string): Debt {
  const entry = { type: OWED, name: `${action} ${key}`, of: key };
  return {
    get isOwed() {
      return ledger.get(OWED, entry.name) !== undefined;
    },
    owe: () => ledger.claim(entry),
    async settle() {
      if (this.isOwed) await ledger.deleted(entry);
    },
  };
}

/** After a destroy or a prune, nothing is owed to a task that is gone, or that a killed run never got to create. */
export async function forgiveDebts(ctx: Host): Promise<void> {
  const { ledger } = ctx.services;
  const isDestroy = ctx.operation === "destroy";
  if (!isDestroy && ctx.deletionMode !== "all") return;
  const stays = (key: string): boolean =>
    (ctx.tasks.has(key) && !(isDestroy && ctx.mayWrite(key))) ||
    (!isDestroy && ledger.entries.has(key)) ||
    (ctx.outcome(key)?.status ?? "deleted") !== "deleted";
  const forgiven = [...ledger.entries.values()].filter(({ type, of = "" }) => type === OWED && !stays(of));
  await Promise.all(forgiven.map((entry) => ledger.deleted(entry)));
}
