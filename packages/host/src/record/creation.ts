import { lstatSync, renameSync } from "node:fs";
import { type FileHandle, mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Context, defineService, TryAgainLater } from "@taskwright/core";
import { CREATE, READ, withHandle } from "../root/durable.ts";
import type { PathType } from "../root/kinds.ts";
import { missingParents, type Place } from "../root/root.ts";
import type { HostServices } from "../services.ts";

type Host = Context<HostServices>;

/** Gives a file or directory its contents, mode and owner, while only we can open it. */
type Fill = (handle: FileHandle) => Promise<void>;

const parentsUnderWay = defineService("parent directories", () => new Map<string, Promise<void>>());

/** Puts a finished file or directory at a place in one step. What was not there before becomes ours. */
export async function install(ctx: Host, place: Place, type: PathType, fill: Fill): Promise<void> {
  const underWay = ctx.resolve(parentsUnderWay);
  for (const parent of missingParents(place)) {
    const made = underWay.get(parent.path) ?? makeParent(ctx, parent).finally(() => underWay.delete(parent.path));
    underWay.set(parent.path, made);
    await made;
  }
  if (!(await stage(ctx, place, { type }, fill)))
    throw new TryAgainLater(`something else has just created ${place.path}`);
}

/** A directory's usual mode. It keeps the set-group-ID bit that the kernel passes down. */
export async function defaultDirectoryMode(handle: FileHandle): Promise<number> {
  return 0o755 | ((await handle.stat()).mode & 0o2000);
}

async function makeParent(ctx: Host, place: Place): Promise<void> {
  const fill: Fill = async (handle) => handle.chmod(await defaultDirectoryMode(handle));
  if (!exists(place)) await stage(ctx, place, { type: "Directory", implied: true }, fill);
  if (!lstatSync(place.hostPath).isDirectory()) throw new TryAgainLater(`${place.path} has just changed`);
}

/** Builds it under a temporary name and renames it. It gives `false` if something else took the place meanwhile. */
async function stage(ctx: Host, place: Place, kind: { type: PathType; implied?: true }, fill: Fill): Promise<boolean> {
  const { ledger } = ctx.services;
  const directory = dirname(place.hostPath);
  const staged = await ledger.tempPathIn(dirname(place.path));
  const temp = join(directory, basename(staged));
  const entry = { ...kind, name: place.path };

  try {
    if (kind.type === "Directory") await mkdir(temp, 0o700);
    await withHandle(temp, kind.type === "File" ? CREATE : READ, async (handle) => {
      await fill(handle);
      await handle.sync();
    });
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
