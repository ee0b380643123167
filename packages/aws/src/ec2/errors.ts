import { AccessDenied, TryAgainLater } from "@taskwright/core";

interface SdkError extends Error {
  readonly code?: string;
  readonly syscall?: string;
  readonly $metadata?: { readonly httpStatusCode?: number; readonly clockSkewCorrected?: boolean };
}

/** EC2's own codes, such as `InvalidRoute.NotFound`. A bare `NotFound` is a proxy's 404. */
export const GONE = /.NotFound/;

const DENIED = /^(UnauthorizedOperation|AccessDenied(Exception)?)$/;
const THROTTLED = /Throttl|^RequestLimitExceeded$|RateLimitExceeded|^RequestResourceCountExceeded$/;
const BUSY =
  /^(DependencyViolation|Incorrect(Instance)?State|InvalidIPAddress\.InUse|VolumeInUse|ConcurrentTagAccess)$/;
const NOT_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/;
const CUT_OFF = /^(ECONNRESET|EPIPE|ETIMEDOUT)$/;

/** What the run has learned so far that tells a passing error from a lasting one. */
export interface History {
  /** EC2 has answered before, so the address is right. */
  readonly hasAnswered: boolean;
  /** Whether a `NotFound` may only be EC2 catching up. */
  mayBeLag(message: string): boolean;
}

/** Says what an error of the SDK means to the engine. */
export function classify(action: string, cause: SdkError, history: History): Error {
  const { name, code = "", $metadata } = cause;
  const message = `${action}: ${$metadata?.httpStatusCode ? `${name}: ` : ""}${cause.message || code}`;
  if (DENIED.test(name)) return new AccessDenied(message.replace(/ Encoded authorization failure.*/s, ""), { cause });

  const passes =
    THROTTLED.test(name) ||
    BUSY.test(name) ||
    $metadata?.clockSkewCorrected ||
    isUnanswered(cause) ||
    (NOT_SENT.test(code) && history.hasAnswered) ||
    (name.includes("NotFound") && history.mayBeLag(message));
  return new (passes ? TryAgainLater : Error)(message, { cause });
}

function isUnanswered({ name, code = "", syscall, $metadata }: SdkError): boolean {
  const status = $metadata?.httpStatusCode ?? 0;
  if (THROTTLED.test(name) || name.startsWith("Insufficient")) return false;
  // A route can also vanish under an open connection.
  if (NOT_SENT.test(code)) return syscall === "read" || syscall === "write";
  // An error with status 200 is a reply that broke off.
  return status >= 500 || status === 200 || CUT_OFF.test(code) || name === "TimeoutError";
}

/** EC2's code for an error that a call threw, such as `InvalidVpcID.NotFound`. */
export function codeOf(error: unknown): string {
  return error instanceof Error && error.cause instanceof Error ? error.cause.name : "";
}

export const wasThrottled = (error: unknown): boolean => THROTTLED.test(codeOf(error));

/** The credentials ran out before their stated end, as after a suspend. */
export const hasExpired = (error: unknown): boolean => /^(RequestExpired|ExpiredToken)$/.test(codeOf(error));

/** Whether a call that failed may have been carried out all the same. */
export function mayHaveWorked(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof Error && isUnanswered(error.cause);
}

/** Gives `undefined` for a call that fails with one of these codes. */
export async function tolerate<Reply>(codes: RegExp, call: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await call;
  } catch (error) {
    if (codes.test(codeOf(error))) return undefined;
    throw error;
  }
}
