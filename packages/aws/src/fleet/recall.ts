import { Blocked, type Context, defineService, type Task, TryAgainLater } from "@taskwright/core";
import { NODE_GROUP, type PublishedTask, readOutputs, type StoreServices } from "@taskwright/stores";
import { referencesIn } from "../terraform/references.ts";
import { stored } from "./stored.ts";

type Stores = Context<StoreServices>;
type Outputs = Readonly<Record<string, unknown>>;

/** What all the tasks of a context share. */
interface Memory {
  wanted?: Map<object, Set<string>>;
  reading?: { readonly attempt: number; readonly tasks: Promise<Map<string, PublishedTask>> };
}

const memory = defineService("recalled outputs", (): Memory => ({}));

/**
 * On a node, gives a task's outputs from the config base, and waits until they are there. Anywhere else the task is
 * found in EC2, since what was published may be out of date.
 */
export async function recall(ctx: Stores, task: Task): Promise<Outputs | undefined> {
  if (!ctx.env[NODE_GROUP] || !ctx.dryRun) return undefined;
  const wanted = wantedOutputs(ctx).get(task.original);
  // It is read only as the input of another cloud task, and that one is recalled too.
  if (!wanted) return {};

  const read = stored.get(task.type);
  const outputs = await (read ? read(ctx, task.name, wanted) : published(ctx, task, wanted));
  if (outputs) return outputs;
  throw new TryAgainLater(`${ctx.contextName} has not published it in ${ctx.services.configBase.location} yet`);
}

async function published(ctx: Stores, { key }: Task, wanted: ReadonlySet<string>): Promise<Outputs | undefined> {
  const known = ctx.resolve(memory);
  // One read serves every task, until one of them has to try again.
  if (!known.reading || known.reading.attempt < ctx.attempt) {
    known.reading = { attempt: ctx.attempt, tasks: readOutputs(ctx.services.configBase, ctx) };
  }
  const entry = (await known.reading.tasks).get(key);
  const withheld = entry?.withheld?.filter((name) => wanted.has(name)) ?? [];
  if (withheld.length === 0) return entry?.outputs;
  const message = `its output ${withheld.join(", ")} is secret or not JSON, so it is not published to nodes`;
  if (withheld.length === wanted.size) throw new Blocked(message);
  ctx.warn(message);
  return entry?.outputs;
}

/** The outputs of each task that other contexts use. */
function wantedOutputs(ctx: Stores): Map<object, Set<string>> {
  const known = ctx.resolve(memory);
  if (known.wanted) return known.wanted;
  const wanted = new Map<object, Set<string>>();
  const others = ctx.allTasks.filter((task) => ctx.tasks.get(task.key) !== task);
  for (const { origin } of referencesIn(others.map(({ spec }) => spec))) {
    if (origin.kind !== "output") continue;
    const { original } = origin.task;
    wanted.set(original, (wanted.get(original) ?? new Set<string>()).add(origin.output));
  }
  known.wanted = wanted;
  return wanted;
}
