import { DeadlineExceeded } from "@taskwright/core";
import { type Ctx, sceneOf } from "../applier.ts";
import { isTransient } from "../client/errors.ts";
import type { Resource } from "../client/index.ts";
import { ReconcileFailed, ReconcileTimeout } from "../errors.ts";
import { emit } from "../events.ts";
import type { ObjectId } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import { computeStatus } from "./rules/index.ts";
import { followStatus, type Observation } from "./watch-status.ts";

/** With neither `pending` nor `failure`, the wait is over. */
export interface Verdict {
  readonly pending?: string;
  readonly failure?: string;
  /** The observation may be older than the write, and is not worth an event. */
  readonly isOutdated?: boolean;
}

export interface Wait {
  readonly resource: Resource;
  readonly id: ObjectId;
  /** The object as the write left it. */
  readonly live: KubernetesObject | undefined;
  readonly until: "Current" | "NotFound";
  /** Completes "waiting for it ...". */
  readonly purpose: string;
  readonly timeout: number | undefined;
  readonly judge: (observation: Observation) => Verdict;
  /** Called if the wait is not over at once. */
  readonly onBlock?: () => unknown;
}

const LONGEST_TIMER = 2 ** 31 - 1;

/** Waits without a slot until `judge` is content, says why meanwhile, and gives the object as it then is. */
export async function waitFor(ctx: Ctx, wait: Wait): Promise<KubernetesObject | undefined> {
  const { resource, id, until, purpose, timeout, judge } = wait;
  const report = (status: "Pending" | "Successful" | "Failed" | "Timeout") =>
    emit(ctx, { type: "wait", ...id, status, until });
  let seen: Observation = { ...computeStatus(wait.live), live: wait.live };
  let verdict: Verdict = {};
  let thrown: unknown;
  let told: string | undefined;
  let wake = (): void => {};
  const isOver = (): boolean => thrown !== undefined || verdict.pending === undefined;

  function observe(observation: Observation): void {
    const { status, message, error } = observation;
    const before = verdict.pending;
    if (error && !isTransient(error)) throw error;
    const next = error ? { pending: message } : judge(observation);
    [seen, verdict] = [observation, next];
    if (!next.isOutdated && told !== status + message) emit(ctx, { type: "status", ...id, status, message });
    told = status + message;
    if (verdict.pending !== before) wake();
  }
  function fail(error: unknown): void {
    if (!isOver()) thrown = error;
    wake();
  }

  report("Pending");
  observe(seen);
  if (!isOver()) {
    wait.onBlock?.();
    const expire = () =>
      fail(
        new ReconcileTimeout(
          `timed out after ${Number(timeout) / 1000}s waiting for it ${purpose}: ${verdict.pending}`,
        ),
      );
    const timer = timeout === undefined ? undefined : setTimeout(expire, Math.min(timeout, LONGEST_TIMER));
    const onAbort = (): void => {
      if (ctx.signal.reason instanceof DeadlineExceeded) report("Timeout");
      fail(ctx.signal.reason);
    };
    ctx.signal.addEventListener("abort", onAbort);
    const stop = followStatus(sceneOf(ctx).tracker, resource, id, (observation) => {
      try {
        if (!isOver()) observe(observation);
      } catch (error) {
        fail(error);
      }
    });
    try {
      while (!isOver()) {
        ctx.signal.throwIfAborted();
        const change = new Promise<void>((resolve) => {
          wake = resolve;
        });
        await ctx.wait(`for it ${purpose}: ${verdict.pending}`, change);
      }
    } finally {
      stop();
      clearTimeout(timer);
      ctx.signal.removeEventListener("abort", onAbort);
    }
  }

  if (verdict.failure !== undefined) thrown = new ReconcileFailed(`it was applied, but has failed: ${verdict.failure}`);
  report(thrown === undefined ? "Successful" : thrown instanceof ReconcileTimeout ? "Timeout" : "Failed");
  if (thrown !== undefined) throw thrown;
  return seen.live;
}
