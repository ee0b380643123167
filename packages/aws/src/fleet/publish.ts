import { isDeepStrictEqual } from "node:util";
import { type Context, defineService, type Outcome, type TargetDefinition, z } from "@taskwright/core";
import {
  holdsConfigBase,
  lockConfigBase,
  type PublishedTask,
  readOutputs,
  type StoreServices,
  writeOutputs,
} from "@taskwright/stores";
import { stored } from "./stored.ts";

type Stores = Context<StoreServices>;

const json = z.json();
const earlier = defineService("outputs published earlier", () => new Map<string, PublishedTask>());

/** Spread into a target. The engine finishes one only if nothing failed, and that is how `publish` learns it. */
export const ending: Pick<TargetDefinition<{ succeeded: boolean }>, "create" | "finish"> = {
  create: () => ({ succeeded: false }),
  finish: (run) => Object.assign(run, { succeeded: true }),
};

/** Takes the lock and reads what is published, so that a file that cannot be read stops the run before any write. */
export async function openPublication(ctx: Stores): Promise<void> {
  await lockConfigBase(ctx);
  if (!holdsConfigBase(ctx)) return;
  for (const [key, task] of await readOutputs(ctx.services.configBase, ctx)) ctx.resolve(earlier).set(key, task);
}

/** Publishes what the run saw, and withdraws what is gone. What it learnt nothing about stays as it was. */
export async function publish(ctx: Stores): Promise<void> {
  if (!holdsConfigBase(ctx)) return;
  const { succeeded = false } = Object(ctx.resolve(ctx.target));
  const before = ctx.resolve(earlier);
  const after = new Map(before);
  for (const key of before.keys()) if (isGone(ctx, key, succeeded)) after.delete(key);

  for (const { key, type, options } of ctx.tasks.values()) {
    const outputs = ctx.outcome(key)?.outputs;
    const entry = outputs && !stored.has(type) ? entryOf(outputs) : after.get(key);
    if (!entry) continue;
    after.set(key, entry);
    // Nodes may still have the config from before the rename.
    if (options.renamedFrom !== undefined) after.set(`${type}/${options.renamedFrom}`, entry);
  }
  if (!isDeepStrictEqual(before, after)) await writeOutputs(ctx.services.configBase, ctx, after);
}

function isGone(ctx: Stores, key: string, succeeded: boolean): boolean {
  const outcome = ctx.outcome(key);
  if (outcome) return showsAbsence(outcome);
  // A run that got to its end reports all that is ours. So this is gone, or was only shared.
  return succeeded && (ctx.tasks.has(key) ? ctx.mayWrite(key) : ctx.deletionMode !== "ignore");
}

function showsAbsence({ action, status, written, reason = "" }: Outcome): boolean {
  if (action === "delete") return status === "deleted" || status === "unchanged";
  if (action === "create" || (action === "replace" && written)) return true;
  // A task that may not write has no action.
  return /^(left out by \S+, and )?does not exist(, and its lifecycle is \w+)?$/.test(reason);
}

/** An outcome has a placeholder for each secret, and a placeholder is not JSON. */
function entryOf(given: Readonly<Record<string, unknown>>): PublishedTask {
  const outputs: Record<string, unknown> = {};
  const withheld: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (json.safeParse(value).success) outputs[name] = value;
    else withheld.push(name);
  }
  return withheld.length > 0 ? { outputs, withheld } : { outputs };
}
