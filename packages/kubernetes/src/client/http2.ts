import { connect, constants } from "node:http2";
import type { Socket } from "node:net";
import type { Channel, Incoming } from "./channel.ts";

// At the default of 64 KiB, a large list would cost a round trip for every window.
const STREAM_WINDOW = 16 * 2 ** 20;
const CONNECTION_WINDOW = 64 * 2 ** 20;

/** The server reset a stream while the connection lived on. */
export class StreamReset extends Error {
  /** The protocol promises that a refused stream was not acted on. */
  readonly refused: boolean;

  constructor(code: number) {
    super(`stream error: the server reset the request (HTTP/2 code ${code})`);
    this.refused = code === constants.NGHTTP2_REFUSED_STREAM;
  }
}

export function http2Channel(origin: string, socket: Socket): Channel {
  const session = connect(origin, {
    createConnection: () => socket,
    settings: { initialWindowSize: STREAM_WINDOW, enablePush: false },
    // In megabytes. At the default of 10, a few large bodies in flight get new streams refused.
    maxSessionMemory: 1024,
  });
  let capacity = 100;
  let active = 0;
  let retired = false;
  const settle = () => {
    if (active > 0) return;
    session.unref();
    if (retired) session.destroy();
  };
  session
    // Each stream is told of the error too.
    .on("error", () => {})
    .on("connect", () => session.destroyed || session.setLocalWindowSize(CONNECTION_WINDOW))
    .on("remoteSettings", (settings) => {
      capacity = Math.max(1, settings.maxConcurrentStreams ?? capacity);
    });
  settle();

  return {
    get isOpen() {
      return !retired && !session.closed && !session.destroyed;
    },
    get isFull() {
      return active >= capacity;
    },
    retire() {
      retired = true;
      settle();
    },
    start({ method, path, headers, body }) {
      const stream = session.request({ ...headers, ":method": method, ":path": path }, { endStream: !body });
      if (body) stream.end(body);
      if (active++ === 0) session.ref();
      let answered = false;
      let failure: Error | undefined;
      const whyClosed = () => {
        const wasReset = stream.rstCode === constants.NGHTTP2_REFUSED_STREAM || !session.destroyed;
        return wasReset ? new StreamReset(stream.rstCode) : (failure ?? new Error("the connection closed"));
      };
      const response = new Promise<Incoming>((resolve, reject) => {
        stream
          .on("response", (head) => {
            answered = true;
            resolve({ status: Number(head[":status"]), headers: head, body: stream });
          })
          .on("error", (error) => {
            failure = error;
          })
          .on("close", () => {
            if (!answered) reject(whyClosed());
            active--;
            settle();
          });
      });
      return {
        response,
        interruption: () => (stream.rstCode ? whyClosed() : undefined),
        cancel() {
          stream.close(constants.NGHTTP2_CANCEL);
          stream.destroy();
        },
      };
    },
  };
}
