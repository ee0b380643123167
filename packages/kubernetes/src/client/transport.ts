import type { IncomingHttpHeaders } from "node:http";
import type { Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import type { Channel, Outgoing } from "./channel.ts";
import { type ClientCertificate, dial, type Endpoint } from "./dial.ts";
import { describeCause, TransportError } from "./errors.ts";
import { http2Channel, StreamReset } from "./http2.ts";
import { abortable } from "./signals.ts";

export interface SendOptions {
  readonly certificate: ClientCertificate | undefined;
  readonly signal: AbortSignal;
  /** How long the server may stay silent. */
  readonly stallMs: number;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Must be read, to its end or until a `break`. */
  readonly body: AsyncIterable<Buffer>;
}

const TLS_CODE = /^ERR_(SSL|TLS|OSSL)_|CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^EPROTO$/;
const codeOf = (error: unknown) => String((error as NodeJS.ErrnoException).code);

/** Sends each request once, and turns every way of not getting an answer into a `TransportError`. */
export class Transport {
  readonly #endpoint: Endpoint;
  readonly #connectMs: number;
  readonly #closed: AbortSignal;
  /** One, unless watches fill all the streams that the server allows on it. */
  #channels: Channel[] = [];
  #opening: Promise<void> | undefined;
  #certificate: ClientCertificate | undefined;
  #everAnswered = false;

  constructor(endpoint: Endpoint, connectMs: number, closed: AbortSignal) {
    this.#endpoint = endpoint;
    this.#connectMs = connectMs;
    this.#closed = closed;
    closed.addEventListener("abort", () => this.#retireAll());
  }

  async send(request: Outgoing, { certificate, signal, stallMs }: SendOptions): Promise<Reply> {
    let channel = this.#usableChannel(certificate);
    while (!channel) {
      await abortable(this.#open(certificate), signal);
      channel = this.#usableChannel(certificate);
    }
    signal.throwIfAborted();
    const exchange = channel.start(request);

    let stalled = false;
    const watchdog = setTimeout(() => {
      stalled = true;
      // The whole connection may be dead, so the next request gets a new one.
      channel.retire();
      exchange.cancel();
    }, stallMs);
    signal.addEventListener("abort", exchange.cancel);
    const finish = () => {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", exchange.cancel);
    };
    const explain = (error: unknown) => {
      if (signal.aborted) return signal.reason;
      return stalled ? this.#stalled(stallMs) : this.#broken(error);
    };

    const { status, headers, body } = await exchange.response.catch((error) => {
      finish();
      throw explain(error);
    });
    this.#everAnswered = true;
    watchdog.refresh();

    async function* chunks(): AsyncGenerator<Buffer> {
      try {
        for await (const chunk of body.iterator({ destroyOnReturn: false })) {
          watchdog.refresh();
          yield chunk;
        }
        const interruption = exchange.interruption();
        if (interruption) throw interruption;
      } catch (error) {
        throw explain(exchange.interruption() ?? error);
      } finally {
        finish();
        if (!body.readableEnded) exchange.cancel();
      }
    }
    return { status, headers, body: chunks() };
  }

  #usableChannel(certificate: ClientCertificate | undefined): Channel | undefined {
    // A certificate is shown once, in the handshake, so a renewed one needs a new connection.
    if (certificate?.cert !== this.#certificate?.cert) return undefined;
    this.#channels = this.#channels.filter((channel) => channel.isOpen);
    return this.#channels.find((channel) => !channel.isFull);
  }

  #open(certificate: ClientCertificate | undefined): Promise<void> {
    this.#opening ??= this.#connect(certificate).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  async #connect(certificate: ClientCertificate | undefined): Promise<void> {
    const { origin, host } = this.#endpoint.url;
    const socket = await this.#dial(certificate, ["h2", "http/1.1"]);
    const channel =
      (socket as TLSSocket).alpnProtocol === "h2"
        ? http2Channel(origin, socket)
        : (await import("./http1.ts")).http1Channel(host, socket, () => this.#dial(certificate, ["http/1.1"]));
    if (certificate?.cert !== this.#certificate?.cert) this.#retireAll();
    this.#certificate = certificate;
    this.#channels.push(channel);
    if (this.#closed.aborted) this.#retireAll();
  }

  async #dial(certificate: ClientCertificate | undefined, protocols: string[]): Promise<Socket> {
    const timeout = AbortSignal.timeout(this.#connectMs);
    try {
      return await dial(this.#endpoint, { certificate, protocols, signal: AbortSignal.any([timeout, this.#closed]) });
    } catch (cause) {
      if (TLS_CODE.test(codeOf(cause))) throw this.#untrusted(cause);
      const why = timeout.aborted ? `no answer in ${this.#connectMs / 1000} s` : describeCause(cause);
      const transient = this.#everAnswered || codeOf(cause) === "ECONNRESET";
      const message = `Cannot reach ${this.#where()}: ${why}`;
      throw new TransportError("unreachable", message, { cause, transient, mayHaveArrived: false });
    }
  }

  #retireAll(): void {
    for (const channel of this.#channels.splice(0)) channel.retire();
  }

  #where(): string {
    const { url, proxy } = this.#endpoint;
    return `the cluster at ${url.origin}${proxy ? ` through the proxy ${proxy.host}` : ""}`;
  }

  #untrusted(cause: unknown): TransportError {
    const message = `TLS failed with ${this.#where()}: ${describeCause(cause)}`;
    return new TransportError("tls", message, { cause, transient: false, mayHaveArrived: false });
  }

  #stalled(ms: number): TransportError {
    const message = `No answer from ${this.#where()} for ${ms / 1000} s`;
    return new TransportError("stall", message, { transient: true, mayHaveArrived: true });
  }

  #broken(cause: unknown): TransportError {
    if (cause instanceof TransportError) return cause;
    // In TLS 1.3 a server's refusal of our certificate arrives after the handshake.
    if (/ALERT.*(CERTIFICATE|UNKNOWN_CA)/.test(codeOf(cause))) return this.#untrusted(cause);
    const reset = cause instanceof StreamReset ? cause : undefined;
    const message = `A request to ${this.#where()} broke off: ${describeCause(cause)}`;
    const options = { cause, transient: true, mayHaveArrived: !reset?.refused };
    return new TransportError(reset ? "stream" : "connection", message, options);
  }
}
