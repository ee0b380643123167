import { type Change, type Changed, containsUnknown, type Desired, defineTask, UNKNOWN } from "@taskwright/core";
import { explained } from "../errors.ts";
import { debtOf } from "../record/debts.ts";
import { partsOf, planRemoval, removeParts } from "../record/parts.ts";
import { writesFiles } from "../root/claims.ts";
import { diffFile, secrecy, writeFile } from "./managed-file.ts";
import { checkParents, type Host } from "./path-task.ts";
import { checkCommands } from "./service/commands.ts";
import { applyOffline, diffOffline } from "./service/offline.ts";
import { serviceFollows } from "./service/order.ts";
import { lateRestarts } from "./service/pruning.ts";
import { type ServiceSpec, serviceFields } from "./service/spec.ts";
import { applySystemd, diffSystemd, oweForUnit, reloadSystemd, retire } from "./service/systemd.ts";
import { formatUnit } from "./service/unit.ts";
import {
  enablingLinks,
  findUnit,
  hasVendorUnit,
  locateUnit,
  normalizeUnitName,
  unitPath,
} from "./service/unit-files.ts";

/**
 * A systemd unit. It restarts when its unit file, drop-ins, environment files, program or `restartOn` change.
 * @example Service("shop", { unit: { Service: { ExecStart: ["/usr/bin/shop", "--serve"] } }, running: true })
 */
export const Service = defineTask({
  type: "Service",
  spec: serviceFields,
  ...writesFiles(({ name, spec }) => (spec.unit === undefined ? [] : [unitPath(name)])),
  normalizeName: normalizeUnitName,
  checkSpec(task) {
    const { name } = task;
    const { unit, enabled, running } = task.known;
    checkCommands(task);
    if (name.includes("@.") && (enabled ?? running) !== undefined) {
      throw new Error("is a template. Enable and start an instance of it in a Service of its own");
    }
    const text = unit && formatUnit(unit);
    if (text && enabled && enablingLinks(name, text).length === 0) {
      throw new Error('cannot be enabled without an Install section, such as { WantedBy: "multi-user.target" }');
    }
  },
  follows: serviceFollows,
  find: explained((ctx: Host, { name, planned }) =>
    planned.unit === undefined || locateUnit(ctx.services.root, name).stats ? {} : undefined,
  ),
  diff: explained(diff),
  checkChanges: explained((ctx: Host, { name, actual }: Changed<ServiceSpec, object>) => {
    if (!actual) checkParents(ctx, unitPath(name));
  }),
  render: { local: explained(write) },
  async ready(ctx, task) {
    if (!ctx.mayWrite(task.key)) return;
    const { due, applied } = lateRestarts(ctx);
    applied.set(task.key, task);
    // One that is not running gets the changes when it next starts.
    for (const action of due.has(task.key) ? [] : ["revive", "restart"]) await debtOf(ctx, task.key, action).settle();
    if (hasOurUnit(ctx, task.name)) await claim(ctx, task);
  },
  checkDelete: explained((ctx, { key }) => planRemoval(ctx, partsOf(ctx, key))),
  delete: explained(async (ctx, { name, key }) => {
    const { root, ledger } = ctx.services;
    // A unit that we only overrode was there before, and keeps running.
    if (root.isRunning && hasOurUnit(ctx, name) && !hasVendorUnit(root, name)) await retire(ctx, name);
    await removeParts(ctx, partsOf(ctx, key));
    if (root.isRunning) await reloadSystemd(ctx);
    await ledger.deleted({ type: "Service", name });
  }),
});

async function diff(ctx: Host, task: Desired<ServiceSpec>): Promise<Change[]> {
  const { name, known, planned } = task;
  const contents = containsUnknown(planned.unit) ? UNKNOWN : known.unit && formatUnit(known.unit);
  const ofFile = contents ? await diffFile(ctx, unitPath(name), { ...secrecy(task.isSecret("unit")), contents }) : [];
  const changes = ofFile.map((change) => (change.path[0] === "contents" ? { ...change, path: ["unit"] } : change));
  const isRewritten = changes.some(({ path }) => path[0] === "unit");
  return changes.concat(
    ctx.services.root.isRunning ? await diffSystemd(ctx, task, isRewritten) : diffOffline(ctx, task),
  );
}

async function write(ctx: Host, task: Changed<ServiceSpec, object>): Promise<void> {
  const { name, key, spec, actual, changes } = task;
  const { isRunning } = ctx.services.root;
  if (!actual || hasOurUnit(ctx, name)) await claim(ctx, task);
  if (spec.unit && changes.some(({ path }) => path[0] === "unit" || path[0] === "mode")) {
    const contents = task.changed("unit") ? formatUnit(spec.unit) : undefined;
    if (isRunning && contents) await oweForUnit(ctx, task);
    await writeFile(ctx, unitPath(name), { ...secrecy(task.isSecret("unit")), contents, of: key });
  }
  await (isRunning ? applySystemd : applyOffline)(ctx, task);
}

/** A service is ours if its unit file is, whichever task wrote that. It is stopped before what it uses is removed. */
function claim(ctx: Host, task: Desired<ServiceSpec>): Promise<void> {
  const follows = [...new Set([...serviceFollows(ctx, task), `File/${unitPath(task.name)}`])];
  return ctx.services.ledger.claim({ type: "Service", name: task.name, follows });
}

/** An instance's unit is its template, unless it has a file of its own. */
function hasOurUnit({ services: { root, ledger } }: Host, name: string): boolean {
  return ledger.get("File", root.locateLink(findUnit(root, name)?.path ?? unitPath(name)).path) !== undefined;
}
