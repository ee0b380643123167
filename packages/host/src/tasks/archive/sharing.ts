import { join } from "node:path/posix";
import { type Entry, keyOf } from "../../record/format.ts";
import { settleAll } from "../../record/parts.ts";
import { siteOf } from "../../site.ts";
import type { Host } from "../path-task.ts";
import { type Member, recordedManifest } from "./manifest.ts";

/** Each member by its key in the record. */
export function byEntry({ services: { root } }: Host, into: string, members: readonly Member[]): Map<string, Member> {
  const nameOf = ({ path }: Member): string => root.tryLocate(join(into, path), "Symlink")?.path ?? "";
  return new Map(members.map((member) => [keyOf({ type: member.type, name: nameOf(member) }), member]));
}

/** Two archives that disagree about a file would overwrite each other in every run. */
export function checkAgreement(ctx: Host, key: string, members: ReadonlyMap<string, Member>): void {
  for (const [other, theirs] of otherArchives(ctx, key)) {
    for (const [entry, { type, mode, holds, path }] of members) {
      const rival = type !== "Directory" && theirs.get(entry);
      if (rival && (rival.holds !== holds || rival.mode !== mode)) throw new Error(`${other} has a different ${path}`);
    }
  }
}

/** Takes over what a dropped task created, so that pruning that task leaves it. */
export function adopt(ctx: Host, key: string, members: ReadonlyMap<string, Member>): Promise<void> {
  const { ledger } = ctx.services;
  const dropped = [...members.keys()]
    .flatMap((member) => ledger.entries.get(member) ?? [])
    .filter(({ type, name, of }) => type !== "Directory" && !of && !siteOf(ctx).declared.has(name));
  return settleAll(dropped.map((entry) => ledger.claim({ ...entry, of: key })));
}

/** Gives the parts that another archive has too to that one, and returns the rest. */
export async function handOver(ctx: Host, key: string, parts: readonly Entry[]): Promise<Entry[]> {
  const others = ctx.operation === "apply" && parts.length > 0 ? otherArchives(ctx, key) : [];
  const heirOf = (part: Entry): string | undefined => others.find(([, theirs]) => theirs.has(keyOf(part)))?.[0];
  const { ledger } = ctx.services;
  await settleAll(parts.filter(heirOf).map((part) => ledger.claim({ ...part, of: heirOf(part) })));
  return parts.filter((part) => !heirOf(part));
}

function otherArchives(ctx: Host, key: string): [string, Map<string, Member>][] {
  return [...ctx.tasks.values()].flatMap((task) => {
    const manifest = task.type === "Archive" && task.key !== key && recordedManifest(ctx, task.name);
    return manifest ? [[task.key, byEntry(ctx, manifest.into, manifest.members)]] : [];
  });
}
