import { readlinkSync, unlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Change, Desired } from "@taskwright/core";
import { installLink } from "../../record/creation.ts";
import { partsOf, removeParts } from "../../record/parts.ts";
import type { Place } from "../../root/root.ts";
import { reportLeft } from "../../system/running.ts";
import { type Host, locateAs } from "../path-task.ts";
import type { ServiceSpec } from "./spec.ts";
import { enablingLinks, fileNamesOf, findUnit, isMasked } from "./unit-files.ts";
import { relationsOf } from "./watch.ts";

/** Under a root that is not running, a unit is enabled by making its links, and is never started or stopped. */
export function diffOffline(ctx: Host, { name, key, planned }: Desired<ServiceSpec>): Change[] {
  const { root } = ctx.services;
  const { enabled, running } = planned;
  if (running !== undefined) reportLeft(ctx, running ? "starting it" : "stopping it");
  if (enabled === undefined) return [];
  if (enabled === true && isMasked(root, name)) throw new Error("is masked. Unmask it first");

  const unit = planned.unit ?? findUnit(root, name)?.text;
  if (unit === undefined) {
    const isComing = ctx.dryRun && relationsOf(ctx, key).watches.some((each) => ctx.outcome(each)?.action === "create");
    if (enabled && !isComing) reportLeft(ctx, "enabling it, which has no unit file here,");
    return enabled && isComing ? [{ path: ["enabled"], before: false, after: enabled }] : [];
  }
  const isDone = enablingLinks(name, unit).every((path) =>
    enabled ? root.locateLink(path).stats : !isLinkTo(name, root.locateLink(path)),
  );
  return isDone ? [] : [{ path: ["enabled"], before: enabled === false, after: enabled }];
}

export async function applyOffline(ctx: Host, { name, key, spec }: Desired<ServiceSpec>): Promise<void> {
  const { root, ledger } = ctx.services;
  const unit = findUnit(root, name);
  if (spec.enabled === undefined || !unit) return;
  const places = enablingLinks(name, unit.text).map((path) => locateAs(ctx, "Symlink", path));
  const isWanted = (path: string): boolean => spec.enabled === true && places.some((place) => place.path === path);
  await removeParts(
    ctx,
    partsOf(ctx, key).filter(({ type, name: path }) => type === "Symlink" && !isWanted(path)),
  );

  for (const { path } of places) {
    const place = root.locateLink(path);
    if (spec.enabled && !place.stats) {
      if (!ledger.get("Service", name)) await ledger.claim({ type: "Service", name });
      await installLink(ctx, place, unit.path, key);
    } else if (!spec.enabled && isLinkTo(name, place)) {
      unlinkSync(place.hostPath);
      await ledger.directories.sync(dirname(place.hostPath));
    }
  }
}

/** Several units may ask for one alias, as display managers do. It belongs to the one that it points to. */
function isLinkTo(name: string, { path, hostPath, stats }: Place): boolean {
  if (!stats?.isSymbolicLink()) return false;
  return basename(path) === name || fileNamesOf(name).includes(basename(readlinkSync(hostPath)));
}
