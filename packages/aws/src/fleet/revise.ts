import { type Context, type Outcome, z } from "@taskwright/core";
import type { PublishedTask } from "@taskwright/stores";
import { stored } from "./stored.ts";

const json = z.json();

/** Adds what the run has seen, and withdraws what is gone. What it has learnt nothing about stays as it was. */
export function revised(
  ctx: Context<unknown>,
  earlier: ReadonlyMap<string, PublishedTask>,
  { hasEnded, succeeded }: { hasEnded: boolean; succeeded: boolean },
): Map<string, PublishedTask> {
  function outcomeOf(key: string): Outcome | undefined {
    const outcome = ctx.outcome(key);
    // A run with --replace rehearses first, and those outcomes are only plans.
    return hasEnded || outcome?.written || outcome?.status === "unchanged" ? outcome : undefined;
  }

  function isGone(key: string): boolean {
    const outcome = outcomeOf(key);
    if (outcome) return showsAbsence(outcome);
    // A run that succeeds reports all that is ours. So this is gone, or was only shared.
    return hasEnded && succeeded && (ctx.tasks.has(key) ? ctx.mayWrite(key) : ctx.deletionMode !== "ignore");
  }

  const tasks = new Map([...earlier].filter(([key]) => !isGone(key)));
  for (const { key, type, options } of ctx.tasks.values()) {
    const outputs = outcomeOf(key)?.outputs;
    const entry = outputs && !stored.has(type) ? entryOf(outputs) : tasks.get(key);
    if (!entry) continue;
    tasks.set(key, entry);
    // Nodes may still have the config from before the rename.
    if (options.renamedFrom !== undefined) tasks.set(`${type}/${options.renamedFrom}`, entry);
  }
  return tasks;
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
