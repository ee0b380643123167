import { Agent, request } from "node:http";
import type { Socket } from "node:net";
import type { Channel, Incoming } from "./channel.ts";

/** A pool of kept-alive sockets, which starts with the one that revealed the server's protocol. */
export function http1Channel(host: string, first: Socket, dialAgain: () => Promise<Socket>): Channel {
  const spare = [first.unref()];
  const agent = Object.assign(new Agent({ keepAlive: true }), {
    createConnection(_: unknown, done: (error: unknown, socket?: Socket) => void) {
      const socket = spare.pop();
      if (socket?.writable) return socket.ref();
      dialAgain().then((dialled) => done(null, dialled), done);
      return undefined;
    },
  });
  let active = 0;
  let retired = false;
  const settle = () => {
    if (!retired || active > 0) return;
    spare.pop()?.destroy();
    agent.destroy();
  };

  return {
    get isOpen() {
      return !retired;
    },
    isFull: false,
    retire() {
      retired = true;
      settle();
    },
    start({ method, path, headers, body }) {
      const outgoing = request({ agent, method, path, headers: { ...headers, host } });
      active++;
      outgoing.on("close", () => {
        active--;
        settle();
      });
      let cancel = () => {};
      const response = new Promise<Incoming>((resolve, reject) => {
        cancel = () => {
          outgoing.destroy();
          // A request that still waits for its socket would report nothing until it got one.
          reject(new Error("the request was cancelled"));
        };
        outgoing
          .on("response", (reply) => resolve({ status: reply.statusCode ?? 0, headers: reply.headers, body: reply }))
          .on("error", reject)
          .end(body);
      });
      // Node fails an HTTP/1.1 body that ends early by itself.
      return { response, interruption: () => undefined, cancel };
    },
  };
}
