import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";

export interface Outgoing {
  readonly method: string;
  readonly path: string;
  readonly headers: OutgoingHttpHeaders;
  readonly body: string | undefined;
}

export interface Incoming {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readable;
}

/** One request under way. */
export interface Exchange {
  readonly response: Promise<Incoming>;
  /** Why the body ended early, if it did. Node ends some broken HTTP/2 bodies as if they were whole. */
  interruption(): Error | undefined;
  /** Fails the response or its body, if they are not over yet. */
  cancel(): void;
}

/** A way to the server, in one version of HTTP. An idle one does not keep the process alive. */
export interface Channel {
  /** False once it takes no more requests. */
  readonly isOpen: boolean;
  readonly isFull: boolean;
  start(request: Outgoing): Exchange;
  /** Takes no more requests, and closes when those under way are over. */
  retire(): void;
}
