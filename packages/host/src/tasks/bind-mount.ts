import { join, relative } from "node:path";
import {
  type Change,
  type Changed,
  type Declared,
  type Desired,
  defineTask,
  Skip,
  type Spec,
  z,
} from "@taskwright/core";
import { explained } from "../errors.ts";
import { ensureDirectory } from "../record/creation.ts";
import { partsOf, removeWithParts } from "../record/parts.ts";
import { ancestorsOf, normalizePath } from "../root/paths.ts";
import { siteOf } from "../site.ts";
import { checkArguments } from "../system/arguments.ts";
import { type Mount, mountOver, readMounts, shows } from "../system/mounts.ts";
import { leftNotice, runOnSystem } from "../system/running.ts";
import { writeFile } from "./managed-file.ts";
import { checkParents, declaredParents, type Host } from "./path-task.ts";

/** Each option that the kernel lists, and the one that undoes it. */
const OPPOSITES = { ro: "rw", nosuid: "suid", nodev: "dev", noexec: "exec" } as const;

const fields = {
  /** The directory or file to show at the task's path. It is inside the root. */
  source: z
    .string()
    .regex(/^\/[^\0]*$/, "must be an absolute path")
    .transform(normalizePath),
  /** What is left out stays as it is. */
  options: z
    .array(z.enum(["ro", "rw", "nosuid", "suid", "nodev", "dev", "noexec", "exec"]))
    .refine(
      (given: string[]) => !Object.entries(OPPOSITES).some((pair) => pair.every((each) => given.includes(each))),
      "contradict each other",
    )
    .default([]),
  propagation: z.enum(["private", "shared", "slave"]).optional(),
  /** Also shows what is mounted inside the source, when it is first mounted. `options` do not reach those. */
  recursive: z.boolean().default(false),
};

type MountSpec = Spec<typeof fields>;

/**
 * A bind mount. It lasts until the next boot, when nodeup makes it again.
 * @example BindMount("/var/lib/shop", { source: "/mnt/data/shop", options: ["nosuid"] })
 */
export const BindMount = defineTask({
  type: "BindMount",
  spec: fields,
  checkSpec: checkArguments,
  normalizeName(name) {
    if (normalizePath(name) === "/") throw new Error("nothing can be mounted over the root");
    return normalizePath(name);
  },
  follows: (ctx: Host, { name, known }) => keysAround(ctx, name, known.source ?? name),
  find: explained((ctx: Host, { name }) => {
    if (!ctx.services.root.isRunning) throw new Skip(leftNotice(ctx));
    return mountAt(ctx, name) && {};
  }),
  diff: explained(diff),
  checkChanges: explained((ctx: Host, { name, actual, changed }: Changed<MountSpec, object>) => {
    if (actual && changed("source") && !isOurs(ctx, name))
      throw new Error("something else is mounted there, and is not ours");
    const guests = actual && changed("source") ? guestsOf(ctx, name) : [];
    const guest = guests.find((path) => !ctx.tasks.has(`BindMount/${path}`));
    if (guest) throw new Error(`cannot be mounted anew while ${guest} is mounted inside it`);
    checkParents(ctx, name);
  }),
  render: { local: explained(write) },
  checkDelete: explained((ctx: Host, { name, key }: Declared<object>) => {
    const isMounted = ctx.services.root.isRunning && mountAt(ctx, name);
    if (isMounted && !isOurs(ctx, name)) throw new Skip("kept, since something else is mounted there");
    const guests = isMounted ? guestsOf(ctx, name) : [];
    const guest = guests.find((path) => ctx.outcome(`BindMount/${path}`)?.status !== "deleted");
    if (guest) throw new Skip(`kept, since ${guest} is mounted inside it`);
    for (const part of partsOf(ctx, key)) siteOf(ctx).removed.add(part.name);
  }),
  delete: explained(async (ctx: Host, { name }: Declared<object>) => {
    if (ctx.services.root.isRunning && isOurs(ctx, name)) await unmount(ctx, name);
    await removeWithParts(ctx, "BindMount", name);
  }),
});

function diff(ctx: Host, { name, known, planned }: Desired<MountSpec>): Change[] {
  const mount = mountAt(ctx, name);
  const kept = known.source !== undefined && isMountedFrom(ctx, name, known.source) ? mount : undefined;
  const changes: Change[] = kept ? [] : [{ path: ["source"], before: mount?.subtree, after: planned.source }];
  const options = kept && optionsOf(kept);
  if (!known.options?.every((option) => options?.includes(option))) {
    changes.push({ path: ["options"], before: options, after: planned.options });
  }
  const propagation = kept && (kept.propagation.length > 0 ? kept.propagation : ["private"]);
  if (planned.propagation !== undefined && !propagation?.includes(known.propagation ?? "")) {
    changes.push({ path: ["propagation"], before: propagation?.join(), after: planned.propagation });
  }
  return changes;
}

async function write(ctx: Host, task: Changed<MountSpec, object>): Promise<void> {
  const { root, ledger } = ctx.services;
  const { name, key, spec, actual, changed } = task;
  const mount = (...args: string[]): Promise<unknown> =>
    runOnSystem(ctx, ["mount", ...args, root.locate(name).hostPath]);
  if (changed("source")) {
    const source = root.locate(spec.source);
    if (!source.stats) throw new Error(`the source ${spec.source} does not exist`);
    if (actual) await unmount(ctx, name);
    const follows = keysAround(ctx, name, spec.source);
    await ledger.claim({ type: "BindMount", name, follows, data: { source: spec.source } });
    if (source.stats.isDirectory()) await ensureDirectory(ctx, root.locate(name), undefined, key);
    else if (!root.locate(name).stats) await writeFile(ctx, name, { contents: "", of: key });
    await mount(spec.recursive ? "--rbind" : "--bind", source.hostPath);
  }
  if (changed("options")) {
    // A remount clears each option that it is not given.
    const now = mountAt(ctx, name);
    const options = optionsOf(now, spec.options);
    await mount("-o", ["remount", "bind", ...options].join());
  }
  if (changed("propagation")) await mount(`--make-${spec.recursive ? "r" : ""}${spec.propagation}`);
  const [left] = diff(ctx, task);
  if (left) throw new Error(`mount succeeded, but the kernel does not show the ${left.path[0]} as declared`);
}

async function unmount(ctx: Host, name: string): Promise<void> {
  const { hostPath } = ctx.services.root.locate(name);
  // While they are shared, unmounting what is inside it would unmount the originals too.
  await runOnSystem(ctx, ["mount", "--make-rslave", hostPath]);
  await runOnSystem(ctx, ["umount", "--recursive", hostPath]);
}

/** One of each pair of opposites: the wanted one, or else the one in force. */
function optionsOf(mount: Mount | undefined, wanted: readonly string[] = []): string[] {
  return Object.entries(OPPOSITES).map(
    ([on, off]) => wanted.find((each) => each === on || each === off) ?? (mount?.options.includes(on) ? on : off),
  );
}

function mountAt({ services: { root } }: Host, name: string): Mount | undefined {
  const { hostPath } = root.locate(name);
  const mount = mountOver(readMounts(root), hostPath);
  return mount?.point === hostPath ? mount : undefined;
}

function isMountedFrom(ctx: Host, name: string, source: string): boolean {
  const { root } = ctx.services;
  const mount = mountAt(ctx, name);
  return mount !== undefined && shows(readMounts(root), mount, root.locate(source).hostPath);
}

function isOurs(ctx: Host, name: string): boolean {
  const { root, ledger } = ctx.services;
  const source = ledger.get("BindMount", name)?.data?.source;
  const mount = mountAt(ctx, name);
  if (typeof source !== "string" || !mount) return false;
  // The kernel marks a source that has been replaced since.
  const subtree = mount.subtree.replace(/\/\/deleted$/, "");
  // Seen through itself, any mount is a bind of its own path.
  const others = readMounts(root).filter(({ id }) => id !== mount.id);
  return shows(others, { ...mount, subtree }, root.locate(source).hostPath);
}

/** The paths of what is mounted inside ours, other than copies of what is mounted inside its source. */
function guestsOf(ctx: Host, name: string): string[] {
  const { root, ledger } = ctx.services;
  const host = mountAt(ctx, name);
  const source = root.locate(String(ledger.get("BindMount", name)?.data?.source)).hostPath;
  const mounts = readMounts(root);
  return mounts.flatMap(({ id, parent, device, point }) => {
    if (parent !== host?.id) return [];
    const inside = relative(host.point, point);
    const isCopy = mounts.some(
      (each) => each.id !== id && each.device === device && each.point === join(source, inside),
    );
    return isCopy ? [] : join(name, inside);
  });
}

/** The tasks that make the two ends. */
function keysAround(ctx: Host, name: string, source: string): string[] {
  const own = [name, source].flatMap((path) => [`Directory/${path}`, `File/${path}`, `Symlink/${path}`]);
  const inSource = [...siteOf(ctx).declared].flatMap(([path, tasks]) =>
    ancestorsOf(path).includes(source) && !ancestorsOf(path).includes(name)
      ? (tasks.get(ctx.contextName)?.key ?? [])
      : [],
  );
  const above = [name, source].flatMap((path) => declaredParents(ctx, path));
  return [...new Set([...own, ...inSource, ...above, `BindMount/${source}`])].filter(
    (key) => key !== `BindMount/${name}`,
  );
}
