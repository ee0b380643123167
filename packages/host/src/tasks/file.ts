import { isDeepStrictEqual } from "node:util";
import {
  type Change,
  type Changed,
  defineTask,
  isUnknown,
  type Observed,
  type Spec,
  UNKNOWN,
  z,
} from "@taskwright/core";
import { explained } from "../errors.ts";
import { install } from "../record/creation.ts";
import { normalizePath } from "../root/paths.ts";
import type { Place } from "../root/root.ts";
import { contentsAt, isWorldReadable, summarize, wantedContents, writeContents } from "./contents.ts";
import { changePermissions, type Found, foundAt, type Host, pathSteps } from "./path-task.ts";
import { diffPermissions, permissionFields, permissionsFor, setPermissions } from "./permissions.ts";

const isContents = (value: unknown): boolean => typeof value === "string" || value instanceof Uint8Array;

const fields = {
  /** Text, which is written as UTF-8, or bytes. */
  contents: z.custom<string | Uint8Array>(isContents, "must be text or bytes").optional(),
  /** A file to copy, from the config's directory. It may lie outside the root. */
  source: z.string().min(1).optional(),
  ...permissionFields,
};

type FileSpec = Spec<typeof fields>;

/**
 * A regular file. Without `contents` or `source`, it must exist, and only its mode and owner are managed.
 * @example File("/etc/shop/shop.env", { contents: "PORT=8080\n", mode: 0o640, group: "shop" })
 */
export const File = defineTask({
  ...pathSteps("File"),
  spec: fields,
  normalizeName(name) {
    if (name.endsWith("/")) throw new Error('the path of a file cannot end in "/"');
    return normalizePath(name);
  },
  checkSpec({ planned }) {
    if (planned.contents !== undefined && planned.source !== undefined)
      throw new Error("give contents or source, not both");
  },
  diff: explained(diff),
  render: { local: explained(write) },
});

async function diff(ctx: Host, task: Observed<FileSpec, Found | undefined>): Promise<Change[]> {
  const { name, known, planned, actual } = task;
  const { root } = ctx.services;
  const isPending = isUnknown(planned.contents) || isUnknown(planned.source);
  const wanted = wantedContents(ctx.dir, known);
  const isSecret = task.isSecret("contents") || wanted?.isPrivate === true;
  const mode = planned.mode ?? (!actual && isSecret ? 0o600 : undefined);
  const changes = diffPermissions(root, { ...planned, mode }, actual);
  if (!wanted && !isPending) {
    if (actual) return changes;
    throw new Error("does not exist, and has no contents or source to create it from");
  }

  const place = root.locate(name);
  const before = place.stats && (await summarize(contentsAt(place.hostPath, place.stats.size)));
  const after = wanted ? await summarize(wanted.contents) : UNKNOWN;
  if (isDeepStrictEqual(before, after)) return changes;
  if (isSecret && actual && mode === undefined && !isPrivate(place)) {
    throw new Error("would get secret contents, and its present mode lets everyone read it. Give it a mode");
  }
  const secret = isSecret || isPrivate(place) || (known.mode !== undefined && !isWorldReadable(known.mode));
  return [{ path: ["contents"], before, after, ...(secret && { secret }) }, ...changes];
}

async function write(ctx: Host, task: Changed<FileSpec, Found>): Promise<void> {
  const { root } = ctx.services;
  const place = root.locate(task.name);
  const wanted = wantedContents(ctx.dir, task.spec);
  const isSecret = task.isSecret("contents") || wanted?.isPrivate;
  const permissions = permissionsFor(root, task.spec, foundAt(place) ?? { mode: isSecret ? 0o600 : 0o644 });
  // A file with several names may have one outside the root, so it is replaced and not changed in place.
  if (place.stats?.nlink === 1 && !task.changed("contents")) return changePermissions(place, permissions);

  const contents = wanted?.contents ?? contentsAt(place.hostPath, place.stats?.size ?? 0);
  await install(ctx, place, "File", async (handle) => {
    await writeContents(handle, contents, ctx.signal);
    await setPermissions(handle, permissions);
  });
}

/** Whether its mode, or that of a directory between it and the root, keeps other users out. */
function isPrivate({ stats, parent }: Place): boolean {
  if (!parent) return false;
  const isClosed = stats && (stats.isDirectory() ? (stats.mode & 0o001) === 0 : !isWorldReadable(stats.mode));
  return isClosed || isPrivate(parent);
}
