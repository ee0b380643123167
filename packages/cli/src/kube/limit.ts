import { interruptible } from "../process/interrupt.ts";

export const TIMED_OUT = "stopped by --timeout";

/** Runs work that Ctrl-C or `--timeout` stops. In the second case the signal's reason is `TIMED_OUT`. */
export function limited<Value>(
  { timeout, writes }: { timeout: number | undefined; writes: boolean },
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const clock = new AbortController();
  const timer = timeout ? setTimeout(() => clock.abort(TIMED_OUT), timeout) : undefined;
  return interruptible((interrupt) => work(AbortSignal.any([interrupt, clock.signal])), { writes }).finally(() =>
    clearTimeout(timer),
  );
}

export function whyStopped(signal: AbortSignal): string {
  return signal.reason === TIMED_OUT ? TIMED_OUT : "interrupted";
}
