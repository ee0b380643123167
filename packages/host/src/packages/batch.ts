import { setImmediate, setTimeout } from "node:timers/promises";
import { Cancelled, TryAgainLater } from "@taskwright/core";
import { type Host, inTurn, perRoot } from "../accounts/turn.ts";
import { Busy, type Wanted } from "./manager.ts";

const LONGEST_PAUSE = 3000;

/** A task's part in a transaction. */
export interface Request extends Wanted {
  readonly ctx: Host;
}

/** Why each package that was left out or failed did so, by name. */
export type Failures = Map<string, string>;

interface Batch {
  readonly requests: Request[];
  readonly failures: Promise<Failures>;
}

/**
 * Makes one call of `work` for all the tasks that are ready, and gives each its own failure. The first task runs it, as
 * a write that a cancellation does not cut short. The others wait without a slot.
 */
export function batched(
  name: string,
  work: (ctx: Host, requests: readonly Request[]) => Promise<Failures>,
): (request: Request) => Promise<string | undefined> {
  const stateOf = perRoot(name, (): { open?: Batch | undefined } => ({}));

  async function lead(ctx: Host, requests: Request[]): Promise<Failures> {
    const state = stateOf(ctx);
    const close = (): void => {
      if (state.open?.requests === requests) state.open = undefined;
    };
    const gather = async (): Promise<void> => {
      // A task that waits gets its slot back last, so by then every task that was ready has had one.
      for (let count = 0; count < requests.length; ) {
        count = requests.length;
        await ctx.wait("the other packages that are ready", setImmediate());
        await setImmediate();
      }
      close();
    };
    const stillWanted = (): Request[] => requests.filter((request) => !request.ctx.signal.aborted);
    return inTurn(ctx, () => gather().then(() => whenUnlocked(ctx, () => work(ctx, stillWanted())))).finally(close);
  }

  return async (request) => {
    const { ctx } = request;
    const state = stateOf(ctx);
    if (!state.open) {
      const requests = [request];
      state.open = { requests, failures: lead(ctx, requests) };
      return (await state.open.failures).get(request.name);
    }
    const { requests, failures } = state.open;
    requests.push(request);
    const all = await ctx.wait(name, failures).catch((error) => {
      const isLeaderGone = error instanceof Cancelled || requests[0]?.ctx.signal.aborted;
      throw isLeaderGone ? new TryAgainLater(`${name} was cut short`) : error;
    });
    return all.get(request.name);
  };
}

/** It starts the work afresh, since whoever held the lock may have changed anything. */
async function whenUnlocked<Result>(ctx: Host, work: () => Promise<Result>): Promise<Result> {
  for (let pause = 100; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Busy)) throw error;
      await ctx.wait(error.message, setTimeout(pause, undefined, { signal: ctx.signal }));
    }
  }
}

/** Finds the packages that keep a transaction from working, by halving it. When none does, that takes one try. */
export async function sift<Item extends Wanted>(
  items: readonly Item[],
  attempt: (items: readonly Item[]) => Promise<string | undefined>,
): Promise<{ accepted: Item[]; failures: Failures }> {
  const accepted: Item[] = [];
  const failures: Failures = new Map();
  const add = async (more: readonly Item[]): Promise<void> => {
    const [first] = more;
    if (!first) return;
    const failure = await attempt([...accepted, ...more]);
    if (failure === undefined) accepted.push(...more);
    else if (more.length === 1) failures.set(first.name, failure);
    else for (const half of [more.slice(0, more.length >> 1), more.slice(more.length >> 1)]) await add(half);
  };

  // One that failed may work together with another that was accepted after it.
  for (let rest = items, before = -1; rest.length > 0 && accepted.length > before; ) {
    before = accepted.length;
    failures.clear();
    await add(rest);
    rest = rest.filter(({ name }) => failures.has(name));
  }
  return { accepted, failures };
}
