import { setTimeout as sleep } from "node:timers/promises";
import { type Context, defineService } from "@taskwright/core";
import type { ConfigBase } from "../base/config-base.ts";
import { describeHolder, type Holder } from "./holder.ts";
import { Lock } from "./lock.ts";

const POLL = 500;

const runLock = defineService("config base lock", (setup, { configBase }: { configBase: ConfigBase }) => {
  const scope = [setup.configName, setup.contextName].map((name) => encodeURIComponent(name).replace(/^\./, "%2E"));
  return new Lock(configBase, `locks/${scope.join("/")}`, setup.abort);
});

/**
 * Keeps other runs of this config and context out until the run ends, when the lock frees itself. It waits for a run
 * that holds it, and aborts this run if it is lost. Without a config base it does nothing.
 * @example defineContext({ ..., open: lockConfigBase })
 */
export async function lockConfigBase<T extends { readonly configBase: ConfigBase }>(ctx: Context<T>): Promise<void> {
  const { location } = ctx.services.configBase;
  if (location === undefined) return;
  const lock = ctx.resolve(runLock);

  async function outlast({ id }: Holder): Promise<Holder | undefined> {
    for (;;) {
      await sleep(POLL, undefined, { signal: ctx.signal });
      const holder = await lock.tryTake();
      if (holder?.id !== id) return holder;
    }
  }

  let holder = await lock.tryTake();
  while (holder) holder = await ctx.wait(`the lock on ${location}, held by ${describeHolder(holder)}`, outlast(holder));
}

/** Whether this run has the lock, and has not lost it. A `close` step runs either way, so it asks before it writes. */
export function holdsConfigBase<T extends { readonly configBase: ConfigBase }>(ctx: Context<T>): boolean {
  return ctx.resolve(runLock).isHeld;
}

/** Whether this run took the lock from a killed one, whose last writes may still be taking effect. */
export function followsKilledRun<T extends { readonly configBase: ConfigBase }>(ctx: Context<T>): boolean {
  return ctx.resolve(runLock).followsDeath;
}
