import { type Change, defineService, defineTask, isUnknown, Skip, z } from "@taskwright/core";
import type { Host } from "../accounts/turn.ts";
import { explained } from "../errors.ts";
import { claimsOf } from "../root/claims.ts";
import { checkArguments } from "../system/arguments.ts";
import { databaseOf } from "./database.ts";
import { install } from "./install.ts";
import { checkRemoval, remove } from "./remove.ts";

const NAME = /^[a-zA-Z0-9][\w+.-]{0,254}$/;
const VERSION = /^[a-zA-Z0-9][\w+.:~^-]{0,254}$/;
const SETTINGS = /^\/(etc\/(apt|dnf|yum\.repos\.d|pki\/rpm-gpg)|usr\/share\/keyrings)\//;

const settingsTasks = defineService("package settings", (): { keys?: string[] } => ({}));

const find = explained(async (ctx: Host, { name }: { name: string }) =>
  (await databaseOf(ctx).installed(ctx)).get(name),
);

/**
 * A package of the root's own apt or dnf. All that are ready are installed in one transaction.
 * @example Package("nginx", { version: "1.22.1-9" })
 */
export const Package = defineTask({
  type: "Package",
  spec: {
    /** An exact version. Without one, any will do, and what is installed is not upgraded. */
    version: z.string().regex(VERSION, "is not an exact version, such as 1.22.1-9").optional(),
  },
  checkSpec: checkArguments,
  normalizeName(name) {
    if (NAME.test(name)) return name;
    throw new Error('the name must start with a letter or digit, and hold only those, "+", ".", "_" and "-"');
  },
  follows: repositoryFiles,
  find,
  diff(ctx, { known: { version }, planned, actual }) {
    const changes: Change[] = [];
    const isMet = version === undefined || (actual && databaseOf(ctx).manager.matches(version, actual.version));
    if (!isMet || isUnknown(planned.version)) {
      changes.push({ path: ["version"], before: actual?.version, after: planned.version });
    }
    if (actual?.isBroken) changes.push({ path: ["state"], before: "half installed", after: "installed" });
    return changes;
  },
  checkChanges(ctx, { name, known: { version } }) {
    if (ctx.dryRun) databaseOf(ctx).planned.installs.set(name, { name, version });
  },
  render: {
    async local(ctx, { name, spec: { version } }) {
      const failure = await install({ ctx, name, version });
      if (failure !== undefined) throw new Error(failure);
    },
  },
  async checkDelete(ctx, { name }) {
    const reason = await checkRemoval({ ctx, name });
    if (reason !== undefined) throw new Skip(`kept, since ${reason}`);
  },
  async delete(ctx, { name }) {
    const failure = await remove({ ctx, name });
    if (failure !== undefined) throw new Error(failure);
  },
  outputs: { name: (_, { name }) => name, version: ({ version }) => version },
  volatile: ["version"],
});

/** The tasks that write repositories and their keys. One with an order of its own may well be waiting for a package. */
function repositoryFiles(ctx: Host): string[] {
  const found = ctx.resolve(settingsTasks);
  found.keys ??= [...ctx.tasks.values()]
    .filter(({ options }) => !options.dependsOn?.length && !options.after?.length)
    .filter((task) => claimsOf(task).some(({ path }) => SETTINGS.test(path)))
    .map(({ key }) => key);
  return found.keys;
}
