import { readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Context, type OwnedThing, Skip, type Task, TryAgainLater } from "@taskwright/core";
import { hasCode } from "../errors.ts";
import { isPathType, type PathType, typeOf } from "../root/kinds.ts";
import { ancestorsOf } from "../root/paths.ts";
import type { HostServices } from "../services.ts";
import { siteOf } from "../site.ts";
import { type Entry, keyOf } from "./format.ts";

type Host = Context<HostServices>;

/** How many times a directory waits for another context, which may in turn be ordered after it. */
const PATIENCE = 10;

/**
 * What the engine may delete. A path goes by the name of the task that leads to it, so that one which is declared
 * through a link is not taken for dropped.
 */
export function listOwned(ctx: Host): OwnedThing[] {
  const { ledger } = ctx.services;
  const { declared, needed, peers } = siteOf(ctx);
  const taskAt = (path: string): Task | undefined => declared.get(path)?.get(ctx.contextName);
  const nameOf = (path: string): string => {
    const task = taskAt(path);
    return task && isPathType(task.type) ? task.name : path;
  };

  const above = (path: string): string[] =>
    ancestorsOf(path).flatMap((each) => [
      ledger.get("Directory", each)?.of ?? `Directory/${nameOf(each)}`,
      ...(ledger.get("BindMount", each) ? [`BindMount/${each}`] : []),
    ]);

  const aboveParts = new Map<string, Set<string>>();
  for (const { type, name, of } of ledger.entries.values()) {
    if (of === undefined || !isPathType(type)) continue;
    const keys = aboveParts.get(of) ?? new Set();
    for (const key of above(name)) if (key !== of) keys.add(key);
    aboveParts.set(of, keys);
  }

  const things = [...ledger.entries.values()].flatMap((entry): OwnedThing | [] => {
    const { type, name: path, needs = [], follows = [], data, of } = entry;
    // An implied thing that is not a path is listed by its own type, when it is due.
    if (of !== undefined || (entry.implied && !isPathType(type))) return [];
    if (!isPathType(type)) {
      return {
        type,
        name: path,
        needs,
        follows: [...follows, ...(aboveParts.get(keyOf(entry)) ?? [])],
        state: { ...data },
      };
    }
    // The engine shields only what goes by a task's own key.
    const writer = taskAt(path);
    if (writer && !isPathType(writer.type) && !ctx.mayWrite(writer.key)) return [];
    if (ctx.operation === "apply" && (declared.has(path) || needed.has(path))) return [];
    // It goes with the last thing in it. One that is empty already has nothing to go with.
    if (type === "Directory" && isImplied(ctx, path) && !isEmpty(ctx, path)) return [];
    return { type, name: nameOf(path), follows: above(path), state: { path } };
  });
  peers.set(ctx.contextName, { ctx, nameOf, listed: new Set(things.map(keyOf)) });
  return things;
}

/** Keeps a directory that will not be empty. Dry runs and live runs decide it the same way. */
export function checkRemoval(ctx: Host, type: PathType, path: string): void {
  const heir = ctx.services.ledger.get(type, path)?.of;
  if (heir) throw new Skip(`kept, since it is now a part of ${heir}`);
  const kept = type === "Directory" ? survivorIn(ctx, path) : undefined;
  const pending = kept && ctx.attempt <= PATIENCE && pendingElsewhere(ctx, path);
  if (pending) throw new TryAgainLater(`waits for the deletion of ${pending}`);
  if (kept) throw new Skip(`kept, since it holds ${kept}`);
  siteOf(ctx).removed.add(path);
}

export async function remove(ctx: Host, type: PathType, path: string): Promise<void> {
  if (!(await removeOne(ctx, { type, name: path }))) throw new Skip("kept, since something was just put in it");
  await removeEmptiedParents(ctx, path);
}

export async function removeEmptiedParents(ctx: Host, path: string): Promise<void> {
  for (const name of ancestorsOf(path)) {
    if (!ctx.services.root.tryLocate(name)?.stats) continue;
    const maker = makerOfImplied(ctx, name);
    if (!maker || !(await removeOne(maker, { type: "Directory", name }))) return;
  }
}

/** It gives `false` for a directory that is not empty. */
export async function removeOne(ctx: Host, entry: Entry): Promise<boolean> {
  const { root, ledger } = ctx.services;
  const { path, hostPath, stats } = root.locateLink(entry.name);
  try {
    // Whatever has taken its place is not ours.
    if (stats && path === entry.name && typeOf(stats) === entry.type) {
      (stats.isDirectory() ? rmdirSync : unlinkSync)(hostPath);
    }
  } catch (error) {
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return false;
    throw error;
  }
  // The deletion must be on disk before the record forgets it. Its directory may be gone by now too.
  await ledger.directories.sync(dirname(hostPath)).catch((error) => hasCode(error, "ENOENT") || Promise.reject(error));
  await ledger.deleted(entry);
  return true;
}

/** Whether we made a directory only to hold other things, and no task needs it any more. */
function isImplied(ctx: Host, path: string): boolean {
  const { declared, needed } = siteOf(ctx);
  const isWanted = ctx.operation === "apply" && (declared.has(path) || needed.has(path));
  if (isWanted || declared.get(path)?.has(ctx.contextName)) return false;
  return ctx.services.ledger.entries.get(keyOf({ type: "Directory", name: path }))?.implied === true;
}

/** The context of this run that made a directory only to hold other things. */
function makerOfImplied(ctx: Host, path: string): Host | undefined {
  const others = [...siteOf(ctx).peers.values()].map((peer) => peer.ctx);
  return [ctx, ...others].find((each) => isImplied(each, path));
}

/** The engine orders deletions within a context. This finds one inside a directory that another has yet to decide. */
function pendingElsewhere(ctx: Host, directory: string): string | undefined {
  for (const [context, peer] of siteOf(ctx).peers) {
    if (context === ctx.contextName) continue;
    for (const { type, name, of } of peer.ctx.services.ledger.entries.values()) {
      const key = of ?? `${type}/${peer.nameOf(name)}`;
      const isInside = isPathType(type) && name.startsWith(`${directory}/`);
      if (isInside && peer.listed.has(key) && !peer.ctx.outcome(key)) return `${context}:${key}`;
    }
  }
  return undefined;
}

/** The first thing in a directory that outlasts the deletions so far. */
export function survivorIn(ctx: Host, directory: string): string | undefined {
  const { root, ledger } = ctx.services;
  const { removed } = siteOf(ctx);
  const { hostPath, stats } = root.locate(directory);
  for (const name of stats ? readdirSync(hostPath).sort() : []) {
    const path = join(directory, name);
    if (removed.has(path) || ledger.isTemp(path)) continue;
    const isEmptied = makerOfImplied(ctx, path) && !isEmpty(ctx, path);
    const survivor = isEmptied ? survivorIn(ctx, path) : path;
    if (survivor) return survivor;
  }
  return undefined;
}

function isEmpty({ services: { root, ledger } }: Host, path: string): boolean {
  const place = root.tryLocate(path);
  return place?.stats !== undefined && readdirSync(place.hostPath).every((name) => ledger.isTemp(name));
}
