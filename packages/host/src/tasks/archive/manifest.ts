import { join } from "node:path/posix";
import { type Task, z } from "@taskwright/core";
import type { Host } from "../path-task.ts";
import { pathOf } from "../peek.ts";

const member = z.object({
  /** From the directory that it is unpacked into. */
  path: z.string(),
  type: z.enum(["File", "Directory", "Symlink"]),
  mode: z.int(),
  /** A file's SHA-256, or a link's target. */
  holds: z.string(),
});
const manifest = z.object({ sha256: z.string(), into: z.string(), strip: z.int(), members: z.array(member) });

export type Member = z.output<typeof member>;

/** What an archive holds. The record keeps it, so that drift shows without a download. */
export type Manifest = z.output<typeof manifest>;

export function recordedManifest({ services: { ledger } }: Host, name: string): Manifest | undefined {
  return manifest.safeParse(ledger.get("Archive", name)?.data).data;
}

/** Whether an `Archive` task may write to a path, or inside it. What it held last time is the best guide. */
export function mayHold(ctx: Host, archive: Task, path: string): boolean {
  const { root } = ctx.services;
  const given = pathOf(archive);
  const into = given === undefined ? undefined : root.tryLocate(given)?.path;
  if (into === undefined) return false;
  if (`${into}/`.startsWith(`${path}/`)) return true;
  if (!path.startsWith(join(into, "/"))) return false;
  const recorded = recordedManifest(ctx, archive.name);
  if (!recorded || recorded.into !== given || !root.tryLocate(path)?.stats) return true;
  return recorded.members.some((each) => join(into, each.path, "/").startsWith(`${path}/`));
}
