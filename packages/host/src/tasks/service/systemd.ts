import { isDeepStrictEqual } from "node:util";
import type { Change, Desired } from "@taskwright/core";
import { debtOf } from "../../record/debts.ts";
import { settleAll } from "../../record/parts.ts";
import { runOnSystem } from "../../system/running.ts";
import type { Host } from "../path-task.ts";
import { awaitsPruning, lateRestarts } from "./pruning.ts";
import type { ServiceSpec } from "./spec.ts";
import { enablingLinks, findUnit } from "./unit-files.ts";
import { relationsOf } from "./watch.ts";

const PROPERTIES =
  "LoadState,ActiveState,SubState,UnitFileState,NeedDaemonReload,Type,Result,ExecMainStartTimestampMonotonic";

/** Units in these states have nothing to enable or disable. */
const FIXED = ["static", "generated", "transient", "alias", "indirect"];

interface Status {
  readonly isLoaded: boolean;
  readonly isMasked: boolean;
  readonly isEnabled: boolean;
  readonly isFixed: boolean;
  readonly isActive: boolean;
  /** It has failed, and counts as active only because systemd is about to try it again. */
  readonly isCrashing: boolean;
  /** It is a oneshot that has run to its end since the boot. */
  readonly isFinished: boolean;
  readonly isStale: boolean;
}

/** What the running system needs, given whether the unit file is about to change. */
export async function diffSystemd(ctx: Host, task: Desired<ServiceSpec>, isRewritten: boolean): Promise<Change[]> {
  const { enabled, running } = task.planned;
  const status = await statusOf(ctx, task.name);
  if (status.isMasked && (enabled === true || running === true)) throw new Error("is masked. Unmask it first");
  const isRunning = countsAsRunning(status, task.known);
  const changes: Change[] = [];
  if (enabled !== undefined && enabled !== status.isEnabled && (isRewritten || !status.isFixed)) {
    changes.push({ path: ["enabled"], before: status.isEnabled, after: enabled });
  }
  if (running !== undefined && running !== isRunning)
    changes.push({ path: ["running"], before: isRunning, after: running });

  const { watches, definers } = relationsOf(ctx, task.key);
  const changed = watches.filter((key) => ["created", "updated"].includes(ctx.outcome(key)?.status ?? ""));
  const causes = [...(isRewritten ? ["its unit"] : []), ...changed];
  const isDue = causes.length > 0 || debtOf(ctx, task.key, "restart").isOwed;
  const wasRunning = isRunning || (running === undefined && debtOf(ctx, task.key, "revive").isOwed);
  if (isDue && wasRunning && running !== false) {
    changes.push({ path: ["restart"], after: `for ${causes.join(", ") || "a change by an earlier run"}` });
  }
  const isRedefined = changed.some((key) => definers.includes(key)) || debtOf(ctx, task.key, "reload").isOwed;
  if (!isRewritten && isRedefined) changes.push({ path: ["daemon-reload"], after: true });
  return changes;
}

/** Writes down what a new unit file will call for, ahead of it. */
export async function oweForUnit(ctx: Host, { name, key, spec }: Desired<ServiceSpec>): Promise<void> {
  const before = findUnit(ctx.services.root, name);
  const isRelinked = before && !isDeepStrictEqual(enablingLinks(name, before.text), enablingLinks(name, spec.unit));
  const actions = ["reload", "restart", ...(isRelinked ? ["reenable"] : [])];
  await Promise.all(actions.map((action) => debtOf(ctx, key, action).owe()));
}

export async function applySystemd(ctx: Host, task: Desired<ServiceSpec>, isLastChance = false): Promise<void> {
  const { name, key, spec } = task;
  const [reload, reenable] = [debtOf(ctx, key, "reload"), debtOf(ctx, key, "reenable")];
  const [restart, revive] = [debtOf(ctx, key, "restart"), debtOf(ctx, key, "revive")];
  let status = await statusOf(ctx, name);
  if (reload.isOwed || status.isStale || !status.isLoaded) {
    await reloadSystemd(ctx);
    status = await statusOf(ctx, name);
  }

  const { enabled = status.isEnabled, running = status.isActive || revive.isOwed } = spec;
  if (enabled !== status.isEnabled && !status.isFixed) await systemctl(ctx, name, enabled ? "enable" : "disable");
  else if (status.isEnabled && reenable.isOwed) await systemctl(ctx, name, "reenable");
  await Promise.all([reload.settle(), reenable.settle()]);

  const isRunning = countsAsRunning(status, spec);
  const verb = running !== isRunning ? (running ? "start" : "stop") : running && restart.isOwed && "restart";
  // With both the old and the new name of a file in place, it might not start, and would have to restart again.
  if (verb === "restart" && !isLastChance && awaitsPruning(ctx, key)) {
    lateRestarts(ctx).due.add(key);
    return;
  }
  // A restart that fails leaves it down, which the next run must not take for a choice.
  if (verb === "restart" && spec.running === undefined) await revive.owe();
  if (verb) await systemctl(ctx, name, verb, ...(spec.wait ? [] : ["--no-block"]));
  await Promise.all([revive.settle(), restart.settle()]);
  if (!verb || !spec.running || !spec.wait) return;
  if (!countsAsRunning(await statusOf(ctx, name), spec)) {
    throw new Error(`was started, but is not running. See journalctl -u ${name}. A oneshot may need RemainAfterExit`);
  }
}

export function restartAfterPruning(ctx: Host): Promise<void> {
  const { due, applied } = lateRestarts(ctx);
  const tasks = [...due].flatMap((key) => applied.get(key) ?? []);
  return settleAll(
    tasks.map((task) =>
      applySystemd(ctx, task, true).catch((cause) => {
        throw new Error(`${task.key}: ${cause.message}`, { cause });
      }),
    ),
  );
}

function countsAsRunning(status: Status, { running, wait }: Partial<ServiceSpec>): boolean {
  if (running !== true) return status.isActive;
  // One that is not waited for may be retrying by design.
  return status.isFinished || (status.isActive && !(status.isCrashing && wait !== false));
}

/** Stops and disables a unit whose file is about to go. */
export async function retire(ctx: Host, name: string): Promise<void> {
  const { isActive, isEnabled } = await statusOf(ctx, name);
  if (isActive) await systemctl(ctx, name, "stop");
  if (isEnabled) await systemctl(ctx, name, "disable");
}

export async function reloadSystemd(ctx: Host): Promise<void> {
  await runOnSystem(ctx, ["systemctl", "daemon-reload"]);
}

async function statusOf(ctx: Host, name: string): Promise<Status> {
  // A template is not a unit, and systemctl refuses to show one.
  const shown = name.includes("@.") ? "" : await systemctl(ctx, name, "show", `--property=${PROPERTIES}`);
  const unit = Object.fromEntries(shown.split("\n").map((line) => line.split("=")));
  if (!unit.LoadState && !name.includes("@.")) throw new Error("systemctl says nothing of it, as it does in a chroot");
  const hasRun = unit.Result === "success" && Number(unit.ExecMainStartTimestampMonotonic) > 0;
  return {
    isLoaded: unit.LoadState === "loaded",
    isMasked: unit.LoadState === "masked",
    isEnabled: unit.UnitFileState === "enabled",
    isFixed: FIXED.includes(unit.UnitFileState),
    isActive: ["active", "activating", "reloading", "refreshing"].includes(unit.ActiveState),
    isCrashing: /^auto-restart/.test(unit.SubState) && unit.Result !== "success",
    isFinished: unit.Type === "oneshot" && unit.ActiveState === "inactive" && hasRun,
    isStale: unit.NeedDaemonReload === "yes",
  };
}

async function systemctl(ctx: Host, name: string, ...args: string[]): Promise<string> {
  return (await runOnSystem(ctx, ["systemctl", ...args, "--", name])).stdout;
}
