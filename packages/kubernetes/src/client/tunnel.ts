import { once } from "node:events";
import { request } from "node:http";
import type { Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { addressOf } from "./proxy.ts";

/** Asks the proxy at the other end of `socket` for a byte stream to the server. */
export async function tunnel(socket: Socket, proxy: URL, server: URL): Promise<Socket> {
  const [userId, password] = [percentDecode(proxy.username), percentDecode(proxy.password)];
  const destination = addressOf(server);

  if (proxy.protocol.startsWith("socks5")) {
    // A split bundle gives a CommonJS module only its default export.
    const { SocksClient } = (await import("socks")).default;
    await SocksClient.createConnection({
      command: "connect",
      existing_socket: socket,
      proxy: { ...addressOf(proxy), type: 5, userId, password },
      destination,
    }).catch((error: Error) => {
      // The library's error carries its options, the password among them.
      throw new Error(error.message);
    });
    return socket;
  }

  const target = `${server.hostname}:${destination.port}`;
  const login = Buffer.from(`${userId}:${password}`).toString("base64");
  const headers = { host: target, ...(userId && { "proxy-authorization": `Basic ${login}` }) };
  const asking = request({ method: "CONNECT", path: target, headers, createConnection: () => socket }).end();
  const [{ statusCode, statusMessage }] = await once(asking, "connect");
  if (statusCode < 200 || statusCode > 299) throw new Error(`the proxy answered ${statusCode} ${statusMessage}`);
  return socket;
}
