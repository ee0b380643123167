import { inspect } from "node:util";
import { brand } from "./brand.ts";

/** Not possible yet. The task gives up its slot and starts again from `find`, until its deadline. */
export class TryAgainLater extends Error {
  override readonly name: string = "TryAgainLater";
  /** The least time to wait, in milliseconds, as a server's Retry-After gives it. */
  readonly after: number;

  constructor(message: string, options?: ErrorOptions & { after?: number }) {
    super(message, options);
    this.after = options?.after ?? 0;
  }
}

/** The system refused for lack of permission. It is the only error that `WarnIfInsufficientAccess` forgives. */
export class AccessDenied extends Error {
  override readonly name: string = "AccessDenied";
}

/** Leaves the thing as it is, and reports the message as the reason. The run still succeeds. */
export class Skip extends Error {
  override readonly name: string = "Skip";
}

/** The task cannot run because of another one. It is reported as blocked, and the run fails. */
export class Blocked extends Error {
  override readonly name: string = "Blocked";
}

/** A task was still running, waiting or retrying at its deadline. */
export class DeadlineExceeded extends Error {
  override readonly name: string = "DeadlineExceeded";
}

/** The run was stopped before the task could finish. */
export class Cancelled extends Error {
  override readonly name: string = "Cancelled";
}

/** Thrown by reading a value that is known only after apply. Task code must let it pass. */
export class NotKnownYet extends Error {
  override readonly name: string = "NotKnownYet";
}

for (const [name, type] of Object.entries({
  TryAgainLater,
  AccessDenied,
  Skip,
  Blocked,
  DeadlineExceeded,
  Cancelled,
  NotKnownYet,
})) {
  brand(type, name);
}

/** JavaScript can throw anything. */
export function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  return new Error(typeof thrown === "string" ? thrown : `threw ${inspect(thrown, { breakLength: Infinity })}`);
}

/** `fetch` says only that it failed, and keeps why in the cause. */
export function messageOf({ message, name, cause }: Error): string {
  const why =
    name === "TypeError" && cause instanceof Error && (cause.message || (cause as NodeJS.ErrnoException).code);
  return why ? `${message}: ${why}` : message || name;
}

/** Says where an error happened. */
export function errorAt(place: string, thrown: unknown): Error {
  return new Error(`${place}: ${messageOf(toError(thrown))}`, { cause: thrown });
}

/** Gives the step's result, or `otherwise` when the step reads a value that is known only after apply. */
export async function unlessUnknown<A, B>(step: () => A | Promise<A>, otherwise: () => B): Promise<A | B> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof NotKnownYet) return otherwise();
    throw error;
  }
}
