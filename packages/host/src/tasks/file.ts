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
import { normalizePath } from "../root/paths.ts";
import { checkArguments } from "../system/arguments.ts";
import { wantedContents } from "./contents.ts";
import { checkOrigin, downloadFields } from "./download.ts";
import { diffFile, writeFile } from "./managed-file.ts";
import { diffOnChange, onChange, withOnChange } from "./on-change.ts";
import { type Found, type Host, pathSteps } from "./path-task.ts";
import { permissionFields } from "./permissions.ts";

const isContents = (value: unknown): boolean => typeof value === "string" || value instanceof Uint8Array;

const fields = {
  /** Text, which is written as UTF-8, or bytes. */
  contents: z.custom<string | Uint8Array>(isContents, "must be text or bytes").optional(),
  /** A file to copy, from the config's directory. It may lie outside the root. */
  source: z.string().min(1).optional(),
  ...downloadFields,
  ...permissionFields,
  /** A command to run after each change. It stays owed until it succeeds. */
  onChange: onChange.optional(),
};

type FileSpec = Spec<typeof fields>;

/**
 * A regular file. Without `contents`, `source` or `url`, it must exist, and only its mode and owner are managed.
 * @example File("/etc/shop/shop.env", { contents: "PORT=8080\n", mode: 0o640, group: "shop" })
 */
export const File = defineTask({
  ...pathSteps("File"),
  spec: fields,
  normalizeName(name) {
    if (name.endsWith("/")) throw new Error('the path of a file cannot end in "/"');
    return normalizePath(name);
  },
  checkSpec(task) {
    checkOrigin(task.planned, ["contents", "source", "url"]);
    checkArguments(task, ([name, part]) => name === "onChange" && part !== "env" && part !== "cwd", "Pass it in env");
  },
  diff: explained(diff),
  render: { local: explained(write) },
});

async function diff(ctx: Host, task: Observed<FileSpec, Found | undefined>): Promise<Change[]> {
  const { name, key, known, planned, actual } = task;
  // The hash alone says whether a download is needed.
  const wanted = wantedContents(ctx.dir, { ...known, url: planned.url === undefined ? undefined : "" });
  const contents = [planned.contents, planned.source, planned.sha256].some(isUnknown) ? UNKNOWN : wanted?.contents;
  if (!actual && !contents) throw new Error("does not exist, and has no contents or source to create it from");
  const isSecret = task.isSecret("contents") || wanted?.isPrivate;
  const changes = await diffFile(ctx, name, { ...planned, contents, isSecret });
  return [...changes, ...diffOnChange(ctx, key, planned.onChange, changes.length > 0)];
}

function write(ctx: Host, task: Changed<FileSpec, Found>): Promise<void> {
  const { name, key, spec } = task;
  const wanted = wantedContents(ctx.dir, spec);
  const contents = task.changed("contents") ? wanted?.contents : undefined;
  const isSecret = task.isSecret("contents") || wanted?.isPrivate;
  return withOnChange(ctx, key, spec.onChange, async () => {
    if (task.changed("contents", "mode", "owner", "group")) await writeFile(ctx, name, { ...spec, contents, isSecret });
  });
}
