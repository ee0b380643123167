import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { awsEnvironment } from "@taskwright/testing";

/**
 * Passes one request at a time to moto, which checks If-None-Match and stores in two steps, unlike S3.
 * `fault` may answer a request with `[status, code]`, or say "lose" to drop the reply after the write.
 */
export async function startS3Proxy(aws) {
  let queue = Promise.resolve();
  const server = createServer(async (incoming, outgoing) => {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const { method, url, headers } = incoming;
    const fault = proxy.fault?.(method, url, headers);
    if (Array.isArray(fault)) {
      const [status, code] = fault;
      return outgoing.writeHead(status).end(code ? `<Error><Code>${code}</Code><Message>no</Message></Error>` : "");
    }
    queue = queue
      .then(async () => {
        const path = url.includes("list-type") ? `${url}&max-keys=3` : url;
        const [reply] = await once(request(aws.endpoint, { method, path, headers }).end(body), "response");
        const bytes = await buffer(reply);
        if (fault === "lose") outgoing.destroy();
        else outgoing.writeHead(reply.statusCode, reply.headers).end(bytes);
      })
      .catch(() => void outgoing.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    env: awsEnvironment(`http://127.0.0.1:${server.address().port}`),
    fault: undefined,
    stop: () => server.close().closeAllConnections(),
  };
  return proxy;
}
