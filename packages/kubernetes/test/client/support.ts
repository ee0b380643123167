import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createSecureServer } from "node:http2";
import { connect, createServer } from "node:net";
import { certificateAuthority, scratchDirectory } from "@taskwright/testing";
import { onTestFinished } from "vitest";
import { createClient } from "../../src/client/index.ts";

export const configMaps = {
  group: "",
  version: "v1",
  apiVersion: "v1",
  kind: "ConfigMap",
  plural: "configmaps",
  namespaced: true,
  verbs: [],
};

export const configMap = (name, data = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "default", ...metadata },
  data,
});

export const base64 = (text) => Buffer.from(text).toString("base64");

export const kubeconfig = (cluster, user = {}, context = {}) =>
  JSON.stringify({
    "current-context": "x",
    contexts: [{ name: "x", context: { cluster: "c", user: "u", ...context } }],
    clusters: [{ name: "c", cluster }],
    users: [{ name: "u", user }],
  });

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("Expected a failure")),
    (error) => error,
  );

export async function scratch() {
  const directory = await scratchDirectory();
  onTestFinished(directory.remove);
  return directory;
}

export async function open(options) {
  const client = await createClient({ env: {}, interactive: false, ...options });
  onTestFinished(client.close);
  return client;
}

export async function clientFor(cluster, user = {}, options = {}) {
  return open({ kubeconfig: await (await scratch()).write("config", kubeconfig(cluster, user)), ...options });
}

/** Listens on loopback until the test ends. */
export async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    server.close();
    cut();
  });
  return { port: server.address().port, sockets, cut };
}

function splice(socket, port) {
  const upstream = connect(port, "127.0.0.1");
  upstream.on("error", () => {}).on("close", () => socket.destroy());
  socket.on("close", () => upstream.destroy());
  socket.pipe(upstream).pipe(socket);
}

export const relayTo = (port) => listen(createServer((socket) => splice(socket, port)));

/** Sends every tunnel to one loopback port, whatever name was asked for. */
export async function httpProxyTo(port, login?) {
  const targets = [];
  const server = createHttpServer().on("connect", (request, socket) => {
    if (login && request.headers["proxy-authorization"] !== `Basic ${base64(login)}`) {
      return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    }
    targets.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, port);
  });
  return { ...(await listen(server)), targets };
}

export async function socksProxyTo(port) {
  const targets = [];
  const server = createServer(async (socket) => {
    await once(socket, "data");
    socket.write(Buffer.from([5, 0]));
    const [request] = await once(socket, "data");
    targets.push(request.subarray(5, -2).toString());
    socket.write(Buffer.from([5, 0, 0, 1, 127, 0, 0, 1, 0, 0]));
    splice(socket, port);
  });
  return { ...(await listen(server)), targets };
}

export const reply = (response, code, body, headers = {}) =>
  response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

/** A server for faults that the real one will not show on demand. `handle` also gets the request's number, from 1. */
export async function faultyServer(handle, { create = createSecureServer, server = {}, client = {} } = {}) {
  const authority = await certificateAuthority();
  const requests = [];
  const keys = await authority.issue({ name: "faulty", hosts: ["127.0.0.1"] });
  const listening = await listen(
    create({ ...keys, ...server }, (request, response) => {
      requests.push(request.resume());
      handle(request, response, requests.length);
    }),
  );
  const cluster = {
    server: `https://127.0.0.1:${listening.port}`,
    "certificate-authority-data": base64(authority.cert),
  };
  return { ...listening, requests, cluster, client: await clientFor(cluster, {}, client) };
}
