import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const sha256Of = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** A web server on loopback, which lists its requests. */
export async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => answer(response, requests.push(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { requests, url: `http://127.0.0.1:${server.address().port}/file` };
}
