import { once } from "node:events";
import { createServer, request as plainRequest } from "node:http";
import { constants, createSecureServer } from "node:http2";
import { Agent, request as secureRequest } from "node:https";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { errorXml } from "../../aws/xml.ts";

const HOP_BY_HOP = /^(:|connection$|keep-alive$|transfer-encoding$|host$|expect$)/;
const endToEnd = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

const ERROR_BODIES = {
  ec2: ({ code }) => errorXml(code, "Spoilt by the gate"),
  s3: ({ code }) => `<Error><Code>${code}</Code><Message>Spoilt by the gate</Message></Error>`,
  kubernetes: ({ status, code }) => JSON.stringify({ kind: "Status", code: status, reason: code, message: "spoilt" }),
};

/**
 * Stands on loopback before EC2 and S3, and with TLS and HTTP/2 before the API server. `intercept` sees each call, and
 * may give an answer, `{ status, code, headers, body }`, or a way to break it: `reset`, `goaway`, `lost`, `cut` or `stall`.
 */
export async function startGate({ plane, ec2, s3 }) {
  const agent = new Agent({ keepAlive: true, ca: plane.authority.cert });
  const upstreams = { ec2, s3, kubernetes: plane.server };
  const sockets = new Set();
  const writes = new Set();

  function forward({ system, method, url, headers, body }) {
    const isCluster = system === "kubernetes";
    const signIn = isCluster && { authorization: `Bearer ${plane.token}` };
    const options = { method, headers: { ...endToEnd(headers), ...signIn }, ...(isCluster ? { agent } : {}) };
    return new Promise((resolve, reject) => {
      (isCluster ? secureRequest : plainRequest)(upstreams[system] + url, options, resolve)
        .on("error", reject)
        .end(body);
    });
  }

  async function serve(call, request, response) {
    const fault = await gate.intercept(call);
    const reset = () => (request.stream ? request.stream.close(constants.NGHTTP2_INTERNAL_ERROR) : response.destroy());
    if (fault?.status)
      return response.writeHead(fault.status, fault.headers).end(fault.body ?? ERROR_BODIES[call.system](fault));
    if (fault === "stall") return;
    if (fault === "reset") return request.stream ? request.stream.session.destroy() : request.socket.resetAndDestroy();
    if (fault === "goaway") request.stream?.session.goaway(constants.NGHTTP2_NO_ERROR, request.stream.id);

    const reply = await forward(call);
    reply.on("error", () => response.destroy());
    if (fault === "lost") {
      reply.destroy();
      return reset();
    }
    response.writeHead(reply.statusCode, endToEnd(reply.headers));
    if (fault === "cut" && !call.isWatch) {
      const whole = await buffer(reply);
      response.write(whole.subarray(0, whole.length >> 1));
      await sleep(10);
      return reset();
    }
    response.on("close", () => reply.destroy());
    reply.pipe(response);
  }

  async function handle(request, response) {
    let served;
    try {
      const call = describe(request, await buffer(request));
      served = serve(call, request, response);
      if (call.isWrite) writes.add(served);
      await served;
    } catch {
      response.destroy(new Error("the upstream failed"));
    } finally {
      writes.delete(served);
    }
  }

  const keys = await plane.authority.issue({ name: "gate", hosts: ["127.0.0.1"] });
  const servers = [createServer({ keepAliveTimeout: 120_000 }, handle), createSecureServer(keys, handle)];
  for (const server of servers) {
    server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
    await once(server.listen(0, "127.0.0.1"), "listening");
  }
  const gate = {
    aws: `http://127.0.0.1:${servers[0].address().port}`,
    cluster: `https://127.0.0.1:${servers[1].address().port}`,
    intercept: (_call): unknown => undefined,
    /** Resolves once the writes that are under way have been answered. */
    drained: () => Promise.allSettled(writes),
    stop() {
      for (const server of servers) server.close();
      for (const socket of sockets) socket.destroy();
      agent.destroy();
    },
  };
  return gate;
}

function describe({ method, url, headers, stream }, body) {
  const { authorization = "" } = headers;
  const system = stream ? "kubernetes" : authorization.includes("/s3/") ? "s3" : "ec2";
  const action = system === "ec2" ? new URLSearchParams(String(body)).get("Action") : `${method} ${url}`;
  const isWrite = !/^(Describe|GET|HEAD)|dryRun/.test(action);
  const [, credential] = /(?:Bearer |Credential=)([^/]+)/.exec(authorization) ?? [];
  return { system, method, url, headers, body, action, isWrite, isWatch: url.includes("watch="), credential };
}
