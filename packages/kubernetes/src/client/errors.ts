/** One entry of a Status's `details.causes`, such as an invalid field or a field that another manager owns. */
export interface StatusCause {
  readonly reason?: string;
  readonly message?: string;
  readonly field?: string;
}

/** The API server's account of a failure. */
export interface Status {
  readonly code: number;
  readonly message: string;
  readonly reason?: string;
  readonly details?: {
    readonly name?: string;
    readonly group?: string;
    readonly kind?: string;
    readonly causes?: readonly StatusCause[];
    readonly retryAfterSeconds?: number;
  };
}

/** The server answered, and said no. Its message and causes may quote values from the request. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly statusCode: number;
  /** Such as `NotFound`, `Conflict`, `Invalid` or `Forbidden`. Empty when the answer was not the API server's own. */
  readonly reason: string;
  readonly details: NonNullable<Status["details"]>;
  readonly causes: readonly StatusCause[];
  readonly retryAfterSeconds: number | undefined;

  constructor(status: Status, retryAfterSeconds?: number) {
    super(status.message);
    this.statusCode = status.code;
    this.reason = status.reason ?? "";
    this.details = status.details ?? {};
    this.causes = this.details.causes ?? [];
    this.retryAfterSeconds = retryAfterSeconds ?? this.details.retryAfterSeconds;
  }
}

/**
 * - `unreachable`: no connection could be made
 * - `tls`: a certificate was refused, by either side
 * - `stream`: the server reset this one HTTP/2 stream
 * - `connection`: the connection broke
 * - `stall`: the server went silent
 * - `reply`: what came back is not what the API sends
 */
export type TransportFailure = "unreachable" | "tls" | "stream" | "connection" | "stall" | "reply";

export interface TransportErrorOptions extends ErrorOptions {
  readonly transient: boolean;
  readonly mayHaveArrived: boolean;
}

/** No whole answer came back. */
export class TransportError extends Error {
  override readonly name = "TransportError";
  readonly failure: TransportFailure;
  readonly isStreamError: boolean;
  /** Whether the server may have acted on the request. */
  readonly mayHaveArrived: boolean;
  readonly transient: boolean;

  constructor(failure: TransportFailure, message: string, options: TransportErrorOptions) {
    super(message, options);
    this.failure = failure;
    this.isStreamError = failure === "stream";
    this.mayHaveArrived = options.mayHaveArrived;
    this.transient = options.transient;
  }
}

/** The kubeconfig, a file it names or its credential plugin cannot be used. */
export class KubeconfigError extends Error {
  override readonly name = "KubeconfigError";
}

/** The cluster does not serve this kind. */
export class UnknownKind extends Error {
  override readonly name = "UnknownKind";
}

/** The kind's API group is registered but does not answer, so its objects may well exist. */
export class GroupUnavailable extends Error {
  override readonly name = "GroupUnavailable";
}

// The API server reports these faults of the object itself as 500.
const LASTING_500 =
  /failed to create typed (patch|live) object|failed to convert new object|failed to create manager for existing fields|request is too large|larger than max/;

/**
 * Whether the same request may succeed later with nothing changed on our side. A cluster that this client has never
 * reached is not transient: that is nearly always a wrong address, and should be reported at once.
 */
export function isTransient(error: unknown): boolean {
  if (error instanceof TransportError) return error.transient;
  if (error instanceof GroupUnavailable) return true;
  if (!(error instanceof ApiError)) return false;
  if (error.statusCode === 500) return !LASTING_500.test(error.message);
  return [408, 429, 502, 503, 504].includes(error.statusCode);
}

/** Whether `error` is an `ApiError`, with one of these status codes if any are given. */
export function isApiError(error: unknown, ...statusCodes: number[]): error is ApiError {
  return error instanceof ApiError && (statusCodes.length === 0 || statusCodes.includes(error.statusCode));
}

/** The gist of a system or TLS error, on one line. */
export function describeCause(error: unknown): string {
  const { reason, message, code } = error as { reason?: string; message?: string; code?: string };
  return (reason || message || code || String(error)).trim().replace(/\s*\n\s*/g, " ");
}
