import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const ROUND_TRIP_MS = 30;

/** Puts a loopback service "far" away: every byte arrives half a round trip late. TLS passes through untouched. */
export async function startRelay(target: string, onSent?: (chunk: Buffer) => void) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets = new Set<Socket>();

  function forward(from: Socket, to: Socket): void {
    const later = (step: () => void) => setTimeout(step, ROUND_TRIP_MS / 2);
    sockets.add(from);
    from
      .on("data", (chunk) => later(() => to.write(chunk)))
      .on("end", () => later(() => to.end()))
      .on("error", () => later(() => to.destroy()))
      .on("close", () => sockets.delete(from));
  }

  const options = { noDelay: true, allowHalfOpen: true };
  const server = createServer(options, (client) => {
    const service = connect({ ...options, host: url.hostname, port });
    forward(client, service);
    forward(service, client);
    if (onSent) client.on("data", onSent);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.origin,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
