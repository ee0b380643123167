import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";

const derived = new WeakSet<AbortSignal>();

/** A signal that aborts with any of these, and takes many listeners without Node's warning. It is costly to make. */
export function anyOf(...signals: AbortSignal[]): AbortSignal {
  const signal = AbortSignal.any(signals);
  setMaxListeners(0, signal);
  derived.add(signal);
  return signal;
}

/** Stops waiting for shared work when `signal` aborts, and leaves the work running for the others. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  const own = derived.has(signal) ? signal : anyOf(signal);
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
