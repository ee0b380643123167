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
import { wantedContents } from "./contents.ts";
import { diffFile, writeFile } from "./managed-file.ts";
import { type Found, type Host, pathSteps } from "./path-task.ts";
import { permissionFields } from "./permissions.ts";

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

function diff(ctx: Host, task: Observed<FileSpec, Found | undefined>): Promise<Change[]> {
  const { name, known, planned, actual } = task;
  const wanted = wantedContents(ctx.dir, known);
  const contents = isUnknown(planned.contents) || isUnknown(planned.source) ? UNKNOWN : wanted?.contents;
  if (!actual && !contents) throw new Error("does not exist, and has no contents or source to create it from");
  return diffFile(ctx, name, { ...planned, contents, isSecret: task.isSecret("contents") || wanted?.isPrivate });
}

function write(ctx: Host, task: Changed<FileSpec, Found>): Promise<void> {
  const wanted = wantedContents(ctx.dir, task.spec);
  const contents = task.changed("contents") ? wanted?.contents : undefined;
  return writeFile(ctx, task.name, {
    ...task.spec,
    contents,
    isSecret: task.isSecret("contents") || wanted?.isPrivate,
  });
}
