import { setTimeout } from "node:timers/promises";

/** Stops waiting for shared work when `signal` aborts, and leaves the work running for the others. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  // Listening to a derived signal keeps Node from warning about many listeners on the caller's.
  const own = AbortSignal.any([signal]);
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (own.aborted) abort();
    own.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => own.removeEventListener("abort", abort));
  });
}

/** Rejects with the signal's own reason, as every call of the client does. */
export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}
