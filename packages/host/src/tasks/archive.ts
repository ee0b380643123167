import { rm } from "node:fs/promises";
import { join } from "node:path";
import {
  type Change,
  type Changed,
  type Declared,
  type Desired,
  defineTask,
  diffValues,
  isUnknown,
  type Spec,
  UNKNOWN,
  z,
} from "@taskwright/core";
import { explained } from "../errors.ts";
import { keyOf } from "../record/format.ts";
import { partsOf, planRemoval, removeParts, removeWithParts } from "../record/parts.ts";
import { STATE_DIRECTORY } from "../record/state-directory.ts";
import { CREATE, withHandle } from "../root/durable.ts";
import { normalizePath } from "../root/paths.ts";
import { siteOf } from "../site.ts";
import { driftOf } from "./archive/drift.ts";
import { recordedManifest } from "./archive/manifest.ts";
import { listMembers } from "./archive/read.ts";
import { adopt, byEntry, checkAgreement, handOver } from "./archive/sharing.ts";
import { unpack } from "./archive/unpack.ts";
import { hashOf, sourceAt } from "./contents.ts";
import { checkOrigin, download, downloadFields } from "./download.ts";
import { checkParents, declaredParents, type Host, locateAs } from "./path-task.ts";
import { declaredOwners, permissionFields, permissionsFor } from "./permissions.ts";

const MOST_SHOWN = 10;

const fields = {
  /** The directory to unpack it into. Several archives may share one. */
  into: z
    .string()
    .regex(/^\/[^\0]*$/, "must be an absolute path")
    .transform(normalizePath),
  /** A tar or tar.gz file, from the config's directory. It may lie outside the root. */
  source: z.string().min(1).optional(),
  ...downloadFields,
  /** How many leading directories to drop from each entry's path. */
  strip: z.int().min(0).default(0),
  owner: permissionFields.owner,
  group: permissionFields.group,
};

type ArchiveSpec = Spec<typeof fields>;

/**
 * The contents of a tar or tar.gz file. Its name is a label, which stays the same from one version to the next.
 * @example Archive("shop", { into: "/opt/shop", source: "./shop-1.4.tar.gz", strip: 1 })
 */
export const Archive = defineTask({
  type: "Archive",
  spec: fields,
  checkSpec({ planned }) {
    checkOrigin(planned, ["source", "url"]);
    if ((planned.source ?? planned.url) === undefined) throw new Error("needs a source or a url");
  },
  follows: (ctx: Host, { known }) => [
    ...declaredOwners(ctx, known),
    ...(known.into ? directoriesAround(ctx, known.into) : []),
  ],
  find: (ctx: Host, { name }) => recordedManifest(ctx, name),
  diff: explained(diff),
  checkChanges: explained((ctx: Host, { spec }: Changed<ArchiveSpec, object>) =>
    checkParents(ctx, join(spec.into, "any")),
  ),
  render: { local: explained(write) },
  checkDelete: explained((ctx: Host, { key }: Declared<object>) => planRemoval(ctx, partsOf(ctx, key))),
  delete: explained(async (ctx: Host, { name, key }: Declared<object>) => {
    await handOver(ctx, key, partsOf(ctx, key));
    await removeWithParts(ctx, "Archive", name);
  }),
  outputs: { path: ({ into }) => into },
});

async function diff(ctx: Host, { name, key, known, planned }: Desired<ArchiveSpec>): Promise<Change[]> {
  const recorded = recordedManifest(ctx, name);
  const source = known.source === undefined ? undefined : sourceAt(ctx.dir, known.source);
  const sha256 = isUnknown(planned.source) ? UNKNOWN : source ? await hashOf(source) : planned.sha256;
  const changes = diffValues(recorded ?? {}, { into: planned.into, sha256, strip: planned.strip });
  const into = known.into && locateAs(ctx, "Directory", known.into).path;
  if (!recorded || !into || changes.length > 0) {
    // A live run finds the same faults before its first write.
    if (ctx.dryRun && source && into) await listMembers(source.hostPath, into, known.strip ?? 0, ctx.signal);
    return changes;
  }
  const paths = (await driftOf(ctx, into, recorded.members, { ...planned, key })).map(({ path }) => path);
  const more = paths.length > MOST_SHOWN ? [`and ${paths.length - MOST_SHOWN} more`] : [];
  return paths.length > 0 ? [{ path: ["restore"], after: [...paths.slice(0, MOST_SHOWN), ...more] }] : [];
}

async function write(ctx: Host, task: Changed<ArchiveSpec, object>): Promise<void> {
  const { root, ledger } = ctx.services;
  const { source, url = "", sha256 = "" } = task.spec;
  if (source !== undefined) {
    const file = sourceAt(ctx.dir, source);
    return replace(ctx, task, file.hostPath, await hashOf(file));
  }
  const { hostPath } = root.locate(await ledger.tempPathIn(root.locate(STATE_DIRECTORY).path));
  try {
    await withHandle(hostPath, CREATE, (handle) => download(ctx, { url, sha256 }, handle));
    await replace(ctx, task, hostPath, sha256);
  } finally {
    await rm(hostPath, { force: true });
  }
}

async function replace(
  ctx: Host,
  { name, key, spec }: Desired<ArchiveSpec>,
  hostPath: string,
  sha256: string,
): Promise<void> {
  const { root, ledger } = ctx.services;
  const into = root.locate(spec.into).path;
  const listed = await listMembers(hostPath, into, spec.strip, ctx.signal);
  const owners = permissionsFor(root, spec, {});
  const wanted = byEntry(ctx, into, listed);
  checkAgreement(ctx, key, wanted);
  // Until the end it has no manifest, so that a run after a kill cannot take it for finished.
  await ledger.claim({ type: "Archive", name });

  await adopt(ctx, key, wanted);
  const stale = partsOf(ctx, key).filter((part) => !wanted.has(keyOf(part)));
  await removeParts(ctx, await handOver(ctx, key, stale));
  await unpack(ctx, { key, hostPath, into, owners }, await driftOf(ctx, into, listed, { ...spec, key }));
  const members = listed.map(({ entry, ...member }) => member);
  await ledger.claim({ type: "Archive", name, data: { sha256, into: spec.into, strip: spec.strip, members } });
}

/** A declared directory may be private, so it is in place before anything is unpacked into it. */
function directoriesAround(ctx: Host, into: string): string[] {
  const prefix = join(ctx.services.root.tryLocate(into)?.path ?? into, "/");
  const inside = [...siteOf(ctx).declared].flatMap(([path, tasks]) => {
    const task = tasks.get(ctx.contextName);
    return task?.type === "Directory" && path.startsWith(prefix) ? task.key : [];
  });
  return [...declaredParents(ctx, join(into, "any")), ...inside];
}
