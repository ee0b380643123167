import { dirname } from "node:path";
import type { Context } from "@taskwright/core";
import { isPathType } from "../root/kinds.ts";
import type { HostServices } from "../services.ts";
import { siteOf } from "../site.ts";
import type { Entry } from "./format.ts";
import { removeEmptiedParents, removeOne, survivorIn } from "./removal.ts";

type Host = Context<HostServices>;

/** The paths that were created as part of a task, such as an archive's files. Each comes before its directory. */
export function partsOf({ services: { ledger } }: Host, key: string): Entry[] {
  const parts = [...ledger.entries.values()].filter(({ type, of }) => of === key && isPathType(type));
  return parts.sort((a, b) => (a.name < b.name ? 1 : -1));
}

/** Notes what {@link removeParts} will remove, so that a dry run knows which directories end up empty. */
export function planRemoval(ctx: Host, parts: readonly Entry[]): void {
  for (const part of parts) {
    const stays = isTakenOver(ctx, part) || (part.type === "Directory" && survivorIn(ctx, part.name));
    if (!stays) siteOf(ctx).removed.add(part.name);
  }
}

/** What another task now declares, and a directory that still holds something, stay ours in their own right. */
export async function removeParts(ctx: Host, parts: readonly Entry[]): Promise<void> {
  const remove = async (part: Entry): Promise<void> => {
    if (!isTakenOver(ctx, part) && (await removeOne(ctx, part))) return;
    const { type, name } = part;
    await ctx.services.ledger.claim({ type, name, ...(type === "Directory" && { implied: true }) });
  };
  // Each is removed at once, in order, and then they wait for the disk together.
  await settleAll(parts.map(remove));
  const oneInEachDirectory = new Map(parts.map(({ name }) => [dirname(name), name]));
  for (const name of oneInEachDirectory.values()) await removeEmptiedParents(ctx, name);
}

/** Removes a task's parts and then its own entry. */
export async function removeWithParts(ctx: Host, type: string, name: string): Promise<void> {
  await removeParts(ctx, partsOf(ctx, `${type}/${name}`));
  await ctx.services.ledger.deleted({ type, name });
}

/** Unlike `Promise.all`, it leaves no write running behind a failure. */
export async function settleAll(writes: readonly Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(writes)) if (result.status === "rejected") throw result.reason;
}

function isTakenOver(ctx: Host, { name, of }: Entry): boolean {
  const tasks = [...(siteOf(ctx).declared.get(name)?.values() ?? [])];
  return ctx.operation === "apply" && tasks.some(({ key }) => key !== of);
}
