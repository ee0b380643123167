import type { ContextDefinition } from "@taskwright/core";
import { explained } from "./errors.ts";
import { forgiveDebts } from "./record/debts.ts";
import { listOwned } from "./record/removal.ts";
import { hasStateDirectory, removeStateDirectory } from "./record/state-directory.ts";
import type { HostServices } from "./services.ts";
import { siteOf } from "./site.ts";
import { restartAfterPruning } from "./tasks/service/systemd.ts";
import { watchTasks } from "./tasks/service/watch.ts";

type Steps = Pick<ContextDefinition<HostServices, object>, "prepare" | "open" | "owned" | "close">;

/** The run-wide steps of every context that manages a root. */
export const hostSteps: Steps = {
  prepare: explained((ctx, tasks) => {
    ctx.services.ledger.load();
    siteOf(ctx).declare(ctx, tasks);
    return watchTasks(ctx, tasks);
  }),

  open: explained(async (ctx) => {
    const { root, ledger } = ctx.services;
    if (ctx.operation === "destroy" && !hasStateDirectory(root)) return;
    const { lock } = siteOf(ctx);
    await lock.take(ledger);
    try {
      // Another run may have held the lock since the record was first read.
      ledger.load();
      await ledger.settle();
      // The engine does not close what it gave up on.
      ctx.signal.throwIfAborted();
    } catch (error) {
      await lock.release(ledger);
      throw error;
    }
  }),

  owned: explained(listOwned),

  close: explained(async (ctx) => {
    const { root, ledger } = ctx.services;
    const { lock } = siteOf(ctx);
    if (!lock.isHeldBy(ledger)) return;
    try {
      await forgiveDebts(ctx);
      await restartAfterPruning(ctx).finally(() => ledger.close());
    } finally {
      await lock.release(ledger);
    }
    if (ctx.operation === "destroy") removeStateDirectory(root);
  }),
};
