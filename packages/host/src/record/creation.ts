import { lstatSync, renameSync } from "node:fs";
import { type FileHandle, mkdir, rm, symlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Context, defineService, TryAgainLater } from "@taskwright/core";
import { CREATE, READ, withHandle } from "../root/durable.ts";
import type { Place } from "../root/root.ts";
import type { HostServices } from "../services.ts";
import type { Entry } from "./format.ts";

type Host = Context<HostServices>;

/** Gives a file or directory its contents, mode and owner, while only we can open it. */
type Fill = (handle: FileHandle) => Promise<void>;

const parentsUnderWay = defineService("parent directories", () => new Map<string, Promise<void>>());

type Kind = Pick<Entry, "type" | "implied" | "of">;

/** Makes the thing at a temporary path. */
type Build = (temp: string) => Promise<void>;

/**
 * Puts a finished file or directory at a place in one step. What was not there before becomes ours, as a part of the
 * task `of` if that is given.
 */
export function install(ctx: Host, place: Place, type: "File" | "Directory", fill: Fill, of?: string): Promise<void> {
  return put(ctx, place, { type, ...(of && { of }) }, filled(type, fill));
}

/** Like {@link install}, for a link. */
export function installLink(ctx: Host, place: Place, target: string, of?: string): Promise<void> {
  return put(ctx, place, { type: "Symlink", ...(of && { of }) }, (temp) => symlink(target, temp));
}

/** Makes a directory and those above it, unless they exist. Tasks that need the same one share the work. */
export async function ensureDirectory(ctx: Host, place: Place, fill?: Fill, of?: string): Promise<void> {
  if (place.stats || !place.parent) return;
  await ensureDirectory(ctx, place.parent);
  const underWay = ctx.resolve(parentsUnderWay);
  const made =
    underWay.get(place.path) ?? makeDirectory(ctx, place, fill, of).finally(() => underWay.delete(place.path));
  underWay.set(place.path, made);
  await made;
}

async function put(ctx: Host, place: Place, kind: Kind, build: Build): Promise<void> {
  if (place.parent) await ensureDirectory(ctx, place.parent);
  if (!(await stage(ctx, place, kind, build))) throw new TryAgainLater(`something else has just created ${place.path}`);
}

function filled(type: "File" | "Directory", fill: Fill): Build {
  return async (temp) => {
    if (type === "Directory") await mkdir(temp, 0o700);
    await withHandle(temp, type === "File" ? CREATE : READ, async (handle) => {
      await fill(handle);
      await handle.sync();
    });
  };
}

/** A directory's usual mode. It keeps the set-group-ID bit that the kernel passes down. */
export async function defaultDirectoryMode(handle: FileHandle): Promise<number> {
  return 0o755 | ((await handle.stat()).mode & 0o2000);
}

async function makeDirectory(ctx: Host, place: Place, fill: Fill | undefined, of: string | undefined): Promise<void> {
  const build = filled("Directory", fill ?? (async (handle) => handle.chmod(await defaultDirectoryMode(handle))));
  if (!exists(place)) await stage(ctx, place, { type: "Directory", ...(of ? { of } : { implied: true }) }, build);
  if (!lstatSync(place.hostPath).isDirectory()) throw new TryAgainLater(`${place.path} has just changed`);
}

/** Builds it under a temporary name and renames it. It gives `false` if something else took the place meanwhile. */
async function stage(ctx: Host, place: Place, kind: Kind, build: Build): Promise<boolean> {
  const { ledger } = ctx.services;
  const directory = dirname(place.hostPath);
  const staged = await ledger.tempPathIn(dirname(place.path));
  const temp = join(directory, basename(staged));
  const entry = { ...kind, name: place.path };

  try {
    await build(temp);
    ctx.signal.throwIfAborted();
  } catch (error) {
    await rm(temp, { force: true, recursive: true });
    // The temporary name means nothing to the user.
    if (error instanceof Error) error.message = error.message.replace(temp, () => place.hostPath);
    throw error;
  }

  // From here a failure leaves the temporary file for the ledger, as its proof that nothing was created.
  if (!place.stats) await ledger.announce({ ...entry, staged });
  ctx.signal.throwIfAborted();
  if (!place.stats && exists(place)) return false;
  renameSync(temp, place.hostPath);
  if (!place.stats) ledger.created(entry);
  await ledger.directories.sync(directory);
  return true;
}

function exists({ hostPath }: Place): boolean {
  return lstatSync(hostPath, { throwIfNoEntry: false }) !== undefined;
}
