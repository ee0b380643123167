import { stringifyJson } from "../json.ts";
import type { JsonObject } from "../object.ts";
import type { Connection } from "./connection.ts";
import type { Credential } from "./credentials.ts";
import { ApiError, isApiError, isTransient, TransportError } from "./errors.ts";
import { readError, readObject, warningsOf } from "./replies.ts";
import { abortable, anyOf, sleep } from "./signals.ts";
import { Throttle } from "./throttle.ts";
import { type Reply, Transport } from "./transport.ts";

export interface CallOptions {
  /** The call rejects with this signal's reason. A write that was already sent may still happen. */
  readonly signal?: AbortSignal;
  /** Takes this call's server warnings, in place of the client's `onWarning`. */
  readonly onWarning?: (message: string) => void;
  /** Awaited before a request is sent again. It throws to give up. */
  readonly beforeRetry?: () => Promise<void>;
  /** How often to try before a transient error is thrown. Default: 8, over about 5 s. */
  readonly attempts?: number;
  /** How long the server may stay silent. Default: 40 s, above the 34 s that it allows a write and its webhooks. */
  readonly stallTimeoutMs?: number;
}

export interface ApiOptions extends Omit<CallOptions, "signal" | "onWarning" | "beforeRetry"> {
  /** Told of each Warning header, such as a deprecated API version. */
  readonly onWarning?: (message: string) => void;
  /** The most requests in flight, watches aside. It shrinks while the server answers 429. Default: 64. */
  readonly maxInFlight?: number;
  /** Default: 10 s. */
  readonly connectTimeoutMs?: number;
}

export interface Call {
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly accept?: string;
  readonly body?: unknown;
  readonly contentType?: string;
  /** Whether doing it twice is as good as doing it once. A GET always is. */
  readonly repeatable?: boolean;
  /** For a watch, how long silence is expected. */
  readonly quietMs?: number;
}

/** No further attempt starts after this long, whatever Retry-After asks. */
const RETRY_BUDGET_MS = 90_000;

/** Capped and jittered. */
export const backOff = (attempt: number): number => Math.min(2000, 50 * 2 ** attempt) * (0.5 + Math.random() / 2);

/** Authenticated requests to one API server, repeated where that is safe. */
export class Api {
  readonly server: string;
  readonly #connection: Connection;
  readonly #options: ApiOptions;
  readonly #closed: AbortSignal;
  readonly #transport: Transport;
  readonly #throttle: Throttle;
  readonly #basePath: string;
  readonly #joined = new WeakMap<AbortSignal, AbortSignal>();

  constructor(connection: Connection, options: ApiOptions, closed: AbortSignal) {
    const { url } = connection.endpoint;
    this.#basePath = url.pathname.replace(/\/+$/, "");
    this.server = url.origin + this.#basePath;
    this.#connection = connection;
    this.#options = options;
    this.#closed = anyOf(closed);
    this.#transport = new Transport(connection.endpoint, options.connectTimeoutMs ?? 10_000, closed);
    this.#throttle = new Throttle(Math.max(1, options.maxInFlight ?? 64));
  }

  json(call: Call, options: CallOptions = {}): Promise<JsonObject> {
    return this.#retry(call, options, (reply) => readObject(reply, this.server));
  }

  /** Resolves once the server has accepted the request. What then goes wrong with the body is the caller's to handle. */
  stream(call: Call, options: CallOptions): Promise<AsyncIterable<Buffer>> {
    return this.#retry(call, options, async (reply) => reply.body);
  }

  /** A signal that also aborts when the client closes. */
  signalFor({ signal }: CallOptions): AbortSignal {
    if (!signal) return this.#closed;
    const joined = this.#joined.get(signal) ?? anyOf(signal, this.#closed);
    this.#joined.set(signal, joined);
    return joined;
  }

  async #retry<T>(call: Call, options: CallOptions, read: (reply: Reply) => Promise<T>): Promise<T> {
    const { credentials } = this.#connection;
    const signal = this.signalFor(options);
    const attempts = options.attempts ?? this.#options.attempts ?? 8;
    let giveUpAt: number | undefined;
    let renewed = false;

    for (let attempt = 1; ; attempt++) {
      if (attempt > 1) await options.beforeRetry?.();
      const release = await this.#throttle.acquire(signal);
      let credential: Credential | undefined;
      let failure: unknown;
      try {
        credential = await abortable(credentials.current(), signal);
        giveUpAt ??= Date.now() + RETRY_BUDGET_MS;
        return await read(await this.#send(call, credential, options, signal));
      } catch (error) {
        failure = error;
      } finally {
        release({ overloaded: isApiError(failure, 429) });
      }

      if (isApiError(failure, 401) && credential && !renewed && credentials.refuse(credential)) {
        renewed = true;
        continue;
      }
      const asked = failure instanceof ApiError ? (failure.retryAfterSeconds ?? 0) * 1000 : 0;
      const delay = asked + backOff(attempt);
      if (attempt >= attempts || !mayRepeat(call, failure) || Date.now() + delay > (giveUpAt ?? 0)) throw failure;
      await sleep(delay, signal);
    }
  }

  async #send(call: Call, credential: Credential, options: CallOptions, signal: AbortSignal): Promise<Reply> {
    const { authorization, certificate } = credential;
    const body = call.body === undefined ? undefined : stringifyJson(call.body);
    const headers = {
      accept: call.accept ?? "application/json",
      // The server names the field manager after this when a write names none.
      "user-agent": "tasks",
      ...this.#connection.impersonation,
      ...(authorization && { authorization }),
      ...(this.#connection.compress && !call.quietMs && { "accept-encoding": "gzip" }),
      ...(body && {
        "content-type": call.contentType ?? "application/json",
        "content-length": Buffer.byteLength(body),
      }),
    };
    const request = { method: call.method ?? "GET", path: this.#basePath + call.path + queryOf(call), headers, body };
    const stallMs = (options.stallTimeoutMs ?? this.#options.stallTimeoutMs ?? 40_000) + (call.quietMs ?? 0);
    const reply = await this.#transport.send(request, { certificate, signal, stallMs });
    for (const warning of warningsOf(reply)) (options.onWarning ?? this.#options.onWarning)?.(warning);
    if (reply.status >= 300) throw await readError(reply, this.server);
    return reply;
  }
}

function mayRepeat(call: Call, error: unknown): boolean {
  if (!isTransient(error)) return false;
  // A webhook that is down stays down for longer than we would wait here.
  if (isApiError(error) && error.message.includes("failed calling webhook")) return false;
  const wasNotActedOn = isApiError(error, 429) || (error instanceof TransportError && !error.mayHaveArrived);
  return wasNotActedOn || (call.repeatable ?? !call.method);
}

function queryOf({ query = {} }: Call): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const text = pairs.map(([key, value]) => `${key}=${encodeURIComponent(String(value))}`).join("&");
  return text && `?${text}`;
}
