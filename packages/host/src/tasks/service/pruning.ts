import { type Desired, defineService } from "@taskwright/core";
import { debtOf } from "../../record/debts.ts";
import { siteOf } from "../../site.ts";
import type { Host } from "../path-task.ts";
import type { ServiceSpec } from "./spec.ts";
import { allRelations, relationsOf } from "./watch.ts";

/** Files are pruned after every task has run, so the restarts that they call for come at the end of the run. */
interface LateRestarts {
  readonly due: Set<string>;
  /** The services that this run has applied, by key. The restart of any other stays owed. */
  readonly applied: Map<string, Desired<ServiceSpec>>;
}

const late = defineService("late restarts", (): LateRestarts => ({ due: new Set(), applied: new Map() }));

export function lateRestarts(ctx: Host): LateRestarts {
  return ctx.resolve(late);
}

/** Whether this run has yet to prune a file that a service watches. */
export function awaitsPruning(ctx: Host, key: string): boolean {
  if (ctx.deletionMode !== "all") return false;
  const { declared } = siteOf(ctx);
  const { watchedPaths } = relationsOf(ctx, key);
  return [...ctx.services.ledger.entries.values()].some(
    ({ type, name, of }) =>
      (type === "File" || type === "Symlink") && !of && !declared.has(name) && isAmong(watchedPaths, name),
  );
}

export function announceRestarts(ctx: Host, path: string): void {
  for (const key of watchersOf(ctx, path)) ctx.warn(`${key} watches it, and restarts afterwards if it is running`);
}

/** Writes down what the pruning of a file calls for, ahead of it. */
export async function oweRestarts(ctx: Host, path: string): Promise<void> {
  for (const key of watchersOf(ctx, path)) {
    if (isAmong(relationsOf(ctx, key).unitPaths, path)) await debtOf(ctx, key, "reload").owe();
    await debtOf(ctx, key, "restart").owe();
    lateRestarts(ctx).due.add(key);
  }
}

function watchersOf(ctx: Host, path: string): string[] {
  if (ctx.operation !== "apply" || !ctx.services.root.isRunning || siteOf(ctx).declared.has(path)) return [];
  return [...allRelations(ctx)].flatMap(([key, { watchedPaths }]) => (isAmong(watchedPaths, path) ? key : []));
}

function isAmong(paths: readonly string[], path: string): boolean {
  return paths.some((each) => `${path}/`.startsWith(`${each}/`));
}
