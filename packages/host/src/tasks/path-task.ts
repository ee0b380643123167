import { Blocked, type Context } from "@taskwright/core";
import { explained } from "../errors.ts";
import { checkRemoval, remove } from "../record/removal.ts";
import { STATE_DIRECTORY } from "../record/state-directory.ts";
import { READ, withHandle } from "../root/durable.ts";
import { describeKind, type PathType, typeOf } from "../root/kinds.ts";
import { ancestorsOf } from "../root/paths.ts";
import { missingParents, type Place } from "../root/root.ts";
import type { HostServices } from "../services.ts";
import { siteOf } from "../site.ts";
import { declaredOwners, type Permissions, setPermissions } from "./permissions.ts";
import { announceRestarts, oweRestarts } from "./service/pruning.ts";

export type Host = Context<HostServices>;

type Named = { readonly name: string };

/** What is at a path. A thing to delete has only the path. */
export interface Found extends Permissions {
  readonly path: string;
}

/** The steps that are the same for every task whose name is a path. */
export function pathSteps(type: PathType) {
  return {
    type,
    find: explained((ctx: Host, { name }: Named) => find(ctx, type, name)),
    follows: (ctx: Host, { name, known }: Named & { known: object }) => [
      ...declaredParents(ctx, name, type),
      ...declaredOwners(ctx, known),
    ],
    checkChanges: explained((ctx: Host, { name, actual }: Named & { actual: unknown }) => {
      if (!actual) checkParents(ctx, name, type);
    }),
    checkDelete: explained((ctx: Host, { actual }: { actual: Found }) => {
      checkRemoval(ctx, type, actual.path);
      if (type !== "Directory") announceRestarts(ctx, actual.path);
    }),
    delete: explained(async (ctx: Host, { actual }: { actual: Found }) => {
      if (type !== "Directory") await oweRestarts(ctx, actual.path);
      await remove(ctx, type, actual.path);
    }),
    outputs: { path: (_: Found, { name }: Named) => name },
  };
}

export function changePermissions({ hostPath }: Place, permissions: Permissions): Promise<void> {
  return withHandle(hostPath, READ, async (handle) => {
    await setPermissions(handle, permissions);
    await handle.sync();
  });
}

export function foundAt({ path, stats }: Place): Found | undefined {
  return stats && { path, mode: stats.mode & 0o7777, uid: stats.uid, gid: stats.gid };
}

/** Where a task's path leads. It refuses a place that holds something of another type, or the record. */
export function locateAs(ctx: Host, type: PathType, name: string): Place {
  const place = ctx.services.root.locateFor(type, name);
  const { path, stats } = place;
  checkUnreserved(ctx, place);
  if (stats && typeOf(stats) !== type)
    throw new Error(`${path} is ${describeKind(stats)}, not a ${type.toLowerCase()}`);
  return place;
}

export function checkUnreserved({ services: { root } }: Host, { path }: Place): void {
  const state = root.locate(STATE_DIRECTORY).path;
  if (`${path}/`.startsWith(`${state}/`)) throw new Error(`${state} is reserved for the record of what is ours`);
}

function find(ctx: Host, type: PathType, name: string): Found | undefined {
  const place = locateAs(ctx, type, name);
  const { path, stats } = place;
  const state = ctx.services.root.locate(STATE_DIRECTORY).path;
  if (stats || !(path === "/" || state.startsWith(`${path}/`))) return foundAt(place);

  // A live run makes this directory for its record before any task starts, so a dry run sees it too.
  if (type !== "Directory") throw new Error(`${path} must be a directory, to hold ${state}`);
  return { path, mode: 0o755, uid: process.geteuid?.(), gid: process.getegid?.() };
}

/** The keys of the tasks that declare the directories, links and mounts above a path. */
export function declaredParents(ctx: Host, name: string, type: PathType = "File"): string[] {
  const { declared } = siteOf(ctx);
  const path = ctx.services.root.tryLocate(name, type)?.path ?? name;
  return [
    ...ancestorsOf(path).flatMap((above) => declared.get(above)?.get(ctx.contextName)?.key ?? []),
    ...ancestorsOf(name).flatMap((above) =>
      [`Symlink/${above}`, `BindMount/${above}`].filter((key) => ctx.tasks.has(key)),
    ),
  ];
}

/** A declared directory may be private, so it is never made with the defaults in its task's place. */
export function checkParents(ctx: Host, name: string, type: PathType = "File"): void {
  for (const { path } of missingParents(ctx.services.root.locateFor(type, name))) {
    const key = siteOf(ctx).declared.get(path)?.get(ctx.contextName)?.key;
    if (key && !ctx.mayWrite(key))
      throw new Blocked(`needs ${key}, which does not exist and which this run leaves out`);
  }
}
