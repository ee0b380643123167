import { AccessDenied, TryAgainLater } from "@taskwright/core";
import { type Ctx, hasChanged, type Scene, sceneOf } from "./applier.ts";
import type { Found } from "./apply/found.ts";
import { ApiError, GroupUnavailable, isApiError, isTransient, TransportError } from "./client/errors.ts";
import { isWebhook } from "./id.ts";
import { scrubber } from "./scrub.ts";

/** Attempts, under the engine's back-off, that span about two seconds and about a minute. */
export const BRIEFLY = 6;
export const PATIENTLY = 20;

/** RBAC's own words. Admission, quotas and terminating namespaces answer 403 too. */
export function isDenied(error: unknown): boolean {
  return isApiError(error, 403) && /is forbidden: User ".*" cannot |attempting to grant RBAC/.test(error.message);
}

export function isWebhookDown(error: unknown): boolean {
  return isApiError(error) && error.message.includes("failed calling webhook");
}

/** The object is no longer as we read it. A conflict between field managers, or a webhook, may use the same code. */
export function isStale(error: unknown): boolean {
  if (isApiError(error, 422)) return error.causes.some(({ field }) => field === "metadata.uid");
  if (!isApiError(error, 409) || /^admission webhook ".*" denied/.test(error.message)) return false;
  return !error.causes.some(({ reason }) => reason === "FieldManagerConflict");
}

/** It has changed between our read and our write again and again. */
export function isRestless({ races }: Scene, key: string): boolean {
  return (races.get(key) ?? 0) >= BRIEFLY - 1;
}

/** Wraps a run-wide step, so that its errors tell the engine whether to try again. */
export function runWide<Rest extends unknown[], Result>(step: (ctx: Ctx, ...rest: Rest) => Promise<Result>) {
  return (ctx: Ctx, ...rest: Rest): Promise<Result> =>
    step(ctx, ...rest).catch((error) => {
      throw isTransient(error) && ctx.attempt < BRIEFLY ? new TryAgainLater(error.message, { cause: error }) : error;
    });
}

/** The same for a step of an object's task. It also drops what was read of the object, and hides a Secret's values. */
export function forObject<Task extends { key: string; actual?: Found }, Result>(
  step: (ctx: Ctx, task: Task) => Promise<Result>,
) {
  return (ctx: Ctx, task: Task): Promise<Result> =>
    step(ctx, task).catch((thrown) => {
      const { live, members, busy, races } = sceneOf(ctx);
      const error = withAdvice(withoutSecrets(thrown, scrubber(members.get(task.key)?.manifest, task.actual?.live)));
      const attempts = attemptsFor(ctx, task.key, error);
      if (attempts > 0 || error instanceof TryAgainLater) live.forget(task.key);
      if (isStale(error)) races.set(task.key, (races.get(task.key) ?? 0) + 1);
      // This run may be about to repair that very webhook, which waits for the objects that are busy.
      if (isWebhookDown(error)) busy.delete(task.key);

      if (isDenied(error)) throw new AccessDenied((error as Error).message, { cause: error });
      if (ctx.attempt >= attempts) throw error;
      const after = error instanceof ApiError ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
      const reason = isStale(error) ? "it changed after it was read" : (error as Error).message;
      throw new TryAgainLater(reason, { cause: error, after });
    });
}

/** How many attempts an error deserves. The client has already repeated what is safe to repeat. */
function attemptsFor(ctx: Ctx, key: string, error: unknown): number {
  const { members } = sceneOf(ctx);
  if (error instanceof TransportError) return error.transient ? Infinity : 0;
  if (!isApiError(error)) return error instanceof GroupUnavailable && !ctx.dryRun ? BRIEFLY : 0;
  if (isStale(error) || error.statusCode === 429) return Infinity;
  if (isWebhookDown(error)) {
    // A backend that this run has just deployed takes a while to start.
    const isNew = [...members.values()].some((each) => isWebhook(each.id) && hasChanged(ctx, each.key));
    return isNew && !ctx.dryRun ? PATIENTLY : BRIEFLY;
  }
  if (/conversion webhook for .* failed/.test(error.message)) {
    return hasChanged(ctx, members.get(key)?.definedBy) && !ctx.dryRun ? PATIENTLY : BRIEFLY;
  }
  if (isTransient(error)) return BRIEFLY;
  if (ctx.dryRun || isDenied(error)) return 0;
  // The server's caches trail behind what was just written: a CRD's schema, or a new Namespace's ServiceAccount.
  const isCatchingUp =
    hasChanged(ctx, members.get(key)?.definedBy) || /serviceaccount .* not found/.test(error.message);
  return isCatchingUp ? BRIEFLY : 0;
}

/** Client-side apply lets a list repeat a key, so a manifest that kubectl took can be refused here. */
function withAdvice(error: unknown): unknown {
  if (!isApiError(error) || !error.message.includes("failed to create typed patch object")) return error;
  const repeats = [...error.message.matchAll(/(\.\S+): duplicate entries for key \[(.*)\]/g)];
  if (repeats.length === 0) return error;
  const places = new Set(repeats.map(([, list, key]) => `${list} has ${key} more than once`));
  const message = `${[...places].join(", ")}, which server-side apply refuses. Keep one entry (of an env name, the last is the one that counts), or apply as kubectl does with serverSide: false (--server-side=false)`;
  return new ApiError({ code: 422, reason: "Invalid", message });
}

function withoutSecrets(error: unknown, scrub: ((text: string) => string) | undefined): unknown {
  if (!scrub || !isApiError(error)) return error;
  const causes = error.causes.map(({ reason, field }) => ({ reason, field }));
  const status = { code: error.statusCode, reason: error.reason, message: scrub(error.message), details: { causes } };
  return new ApiError(status, error.retryAfterSeconds);
}
