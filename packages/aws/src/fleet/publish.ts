import { isDeepStrictEqual } from "node:util";
import { type Context, defineService, type TargetDefinition } from "@taskwright/core";
import {
  holdsConfigBase,
  lockConfigBase,
  type PublishedTask,
  readOutputs,
  type StoreServices,
  writeOutputs,
} from "@taskwright/stores";
import { revised } from "./revise.ts";

type Stores = Context<StoreServices>;
type Tasks = ReadonlyMap<string, PublishedTask>;

/** A task of any context may be waiting for a node, so outputs cannot wait for the end of the run. */
const INTERVAL = 1000;

interface Publication {
  /** What was published before the run. */
  earlier?: Tasks;
  /** What is published now. After a failed write, that is not known. */
  current?: Tasks | undefined;
  timer?: NodeJS.Timeout;
  writing?: Promise<unknown> | undefined;
}

const publication = defineService("publication", (): Publication => ({}));

/** Spread into a target. The engine finishes one only if nothing failed, and that is how we learn it. */
export const ending: Pick<TargetDefinition<{ succeeded: boolean }>, "create" | "finish"> = {
  create: () => ({ succeeded: false }),
  finish: (run) => Object.assign(run, { succeeded: true }),
};

/** Takes the lock and reads what is published, so that a file that cannot be read stops the run before any write. */
export async function openPublication(ctx: Stores): Promise<void> {
  await lockConfigBase(ctx);
  if (!holdsConfigBase(ctx)) return;
  const state = ctx.resolve(publication);
  state.earlier = await readOutputs(ctx.services.configBase, ctx);
  state.current = state.earlier;
  state.timer = setInterval(() => {
    // The last write, at the end of the run, reports any trouble.
    state.writing ??= publish(ctx, false)
      .catch(() => {})
      .finally(() => Object.assign(state, { writing: undefined }));
  }, INTERVAL).unref();
}

export async function closePublication(ctx: Stores): Promise<void> {
  const state = ctx.resolve(publication);
  clearInterval(state.timer);
  await state.writing;
  await publish(ctx, true);
}

async function publish(ctx: Stores, hasEnded: boolean): Promise<void> {
  const state = ctx.resolve(publication);
  if (!state.earlier || !holdsConfigBase(ctx)) return;
  const { succeeded = false } = Object(ctx.resolve(ctx.target));
  const tasks = revised(ctx, state.earlier, { hasEnded, succeeded });
  if (isDeepStrictEqual(state.current, tasks)) return;
  state.current = undefined;
  await writeOutputs(ctx.services.configBase, ctx, tasks);
  state.current = tasks;
}
