import { isDeepStrictEqual } from "node:util";
import { type Change, isUnknown, UNKNOWN } from "@taskwright/core";
import { install } from "../record/creation.ts";
import type { Place } from "../root/root.ts";
import { type Contents, contentsAt, isDownload, isWorldReadable, summarize, writeContents } from "./contents.ts";
import { changePermissions, foundAt, type Host, locateAs } from "./path-task.ts";
import { diffPermissions, type PermissionSpec, permissionsFor, setPermissions } from "./permissions.ts";

/** How a file should be. What is left out stays as it is. */
export interface FileWish extends PermissionSpec {
  readonly contents?: string | Contents | undefined;
  /** A plan masks it, and a new file is closed to others. */
  readonly isSecret?: boolean | undefined;
  /** The key of the task that a new file is a part of, which must then remove it. */
  readonly of?: string | undefined;
}

/** A wish in a dry run, where any part may be `UNKNOWN`. */
export type PlannedFile = { readonly [Field in Exclude<keyof FileWish, "isSecret">]?: unknown } & Pick<
  FileWish,
  "isSecret"
>;

/** How the file at a path differs from a wish, in `contents`, `mode`, `owner` and `group`. */
export async function diffFile(ctx: Host, path: string, wish: PlannedFile): Promise<Change[]> {
  const place = locateAs(ctx, "File", path);
  const { stats } = place;
  const { contents, isSecret } = wish;
  const mode = wish.mode ?? (!stats && isSecret ? 0o600 : undefined);
  const changes = diffPermissions(ctx, { ...wish, mode }, foundAt(place));
  if (contents === undefined) return changes;

  const before = stats && (await summarize(contentsAt(place.hostPath, stats.size), isDownload(contents)));
  const after = isUnknown(contents) ? UNKNOWN : await summarize(asContents(contents as string | Contents));
  if (isDeepStrictEqual(before, after)) return changes;
  if (isSecret && stats && mode === undefined && !isPrivate(place)) {
    throw new Error("would get secret contents, and its present mode lets everyone read it. Give it a mode");
  }
  const secret = isSecret || isPrivate(place) || (typeof mode === "number" && !isWorldReadable(mode));
  return [{ path: ["contents"], before, after, ...(secret && { secret }) }, ...changes];
}

/** Writes a file in one step, with its parents, and records what is new. Without `contents`, they are kept. */
export async function writeFile(ctx: Host, path: string, wish: FileWish): Promise<void> {
  const { root } = ctx.services;
  const place = locateAs(ctx, "File", path);
  const permissions = permissionsFor(root, wish, foundAt(place) ?? { mode: wish.isSecret ? 0o600 : 0o644 });
  // A file with several names may have one outside the root, so it is replaced and not changed in place.
  if (place.stats?.nlink === 1 && wish.contents === undefined) return changePermissions(place, permissions);

  const contents = asContents(wish.contents ?? contentsAt(place.hostPath, place.stats?.size ?? 0));
  await install(
    ctx,
    place,
    "File",
    async (handle) => {
      await writeContents(ctx, handle, contents);
      await setPermissions(handle, permissions);
    },
    wish.of,
  );
}

function asContents(contents: string | Contents): Contents {
  return typeof contents === "string" ? Buffer.from(contents) : contents;
}

/** Whether its mode, or that of a directory between it and the root, keeps other users out. */
function isPrivate({ stats, parent }: Place): boolean {
  if (!parent) return false;
  const isClosed = stats && (stats.isDirectory() ? (stats.mode & 0o001) === 0 : !isWorldReadable(stats.mode));
  return isClosed || isPrivate(parent);
}

/** For a file whose task has no `mode`: it is private if it holds a secret. */
export function secrecy(isSecret: boolean): { isSecret?: true; mode?: number } {
  return isSecret ? { isSecret, mode: 0o600 } : {};
}
