import { createServer as createHttpServer } from "node:http";
import { constants } from "node:http2";
import { createServer as createHttpsServer } from "node:https";
import { createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { GroupUnavailable, isTransient } from "../../src/client/index.ts";
import { clientFor, configMap, configMaps, failureOf, faultyServer, listen, reply } from "./support.ts";

const object = configMap("a");
const times = (count, call) => Promise.all(Array.from({ length: count }, call));
const startBody = (response) => response.writeHead(200, { "content-type": "application/json" }).write('{"meta');

const FAULTS = {
  "a 503": (_, response) => response.writeHead(503).end("<html>"),
  "a stream error": (request) => request.stream.close(constants.NGHTTP2_INTERNAL_ERROR),
  "a stream closed with no reply": (request) => request.stream.close(),
  "a cancelled stream": (request) => request.stream.close(constants.NGHTTP2_CANCEL),
  "a GOAWAY with an error": (request) => request.stream.session.goaway(constants.NGHTTP2_INTERNAL_ERROR),
  "a closed connection": (request) => request.stream.session.destroy(),
  "a stall": () => {},
  "a stall in the body": (_, response) => startBody(response),
  "a body that ends early": (_, response) => {
    startBody(response);
    response.end();
  },
  "a connection lost in the body": (request, response) => {
    startBody(response);
    setTimeout(() => request.stream.session?.destroy(), 20);
  },
};

describe.each(Object.entries(FAULTS))("after %s", (_, fault) => {
  const failingOnce = () =>
    faultyServer((request, response, n) => (n === 1 ? fault(request, response) : reply(response, 200, object)), {
      client: { stallTimeoutMs: 400 },
    });

  test("an apply is sent again", async () => {
    expect(await (await failingOnce()).client.apply(configMaps, object)).toEqual(object);
  });

  test("a create is not, since it may have happened", async () => {
    const { client, requests } = await failingOnce();
    expect(isTransient(await failureOf(client.create(configMaps, object)))).toBe(true);
    expect(requests).toHaveLength(1);
  });
});

describe("retries", () => {
  test("are bounded, and the error tells a stream error from a lost connection", async () => {
    for (const name of ["a stream error", "a closed connection"]) {
      const { client, requests } = await faultyServer(FAULTS[name]);
      const error = await failureOf(client.get(configMaps, object.metadata, { attempts: 3 }));
      expect([error.name, error.isStreamError]).toEqual(["TransportError", name === "a stream error"]);
      expect(requests).toHaveLength(3);
    }
  });

  test("a delete is repeated only under a precondition, and a JSON patch never", async () => {
    const { client, requests } = await faultyServer(FAULTS["a 503"], { client: { attempts: 2 } });
    await failureOf(client.delete(configMaps, object.metadata));
    await failureOf(client.patch(configMaps, object.metadata, "json", []));
    await failureOf(client.delete(configMaps, object.metadata, { uid: "1" }));
    expect(requests.map(({ method }) => method)).toEqual(["DELETE", "PATCH", "DELETE", "DELETE"]);
  });

  test("even a create is repeated after a refused stream or a 429, once Retry-After has passed", async () => {
    const { client } = await faultyServer((request, response, n) => {
      if (n === 1) request.stream.close(constants.NGHTTP2_REFUSED_STREAM);
      else reply(response, n === 2 ? 429 : 201, object, { "retry-after": "1" });
    });
    const started = performance.now();
    expect(await client.create(configMaps, object)).toEqual(object);
    expect(performance.now() - started).toBeGreaterThan(1000);
  });

  test("a very long Retry-After is handed to the caller", async () => {
    const { client } = await faultyServer((_, response) => reply(response, 429, {}, { "retry-after": "3600" }));
    await expect(client.getPath("/version")).rejects.toMatchObject({ statusCode: 429, retryAfterSeconds: 3600 });
  });

  test("the cap on requests in flight falls to what the server takes", async () => {
    let busy = 0;
    const { client, requests } = await faultyServer((_, response) => {
      if (busy >= 8) return reply(response, 429, {});
      busy++;
      setTimeout(() => {
        busy--;
        reply(response, 200, {});
      }, 10);
    });
    await times(300, () => client.getPath("/version"));
    expect(requests.length).toBeLessThan(500);
  });

  test("a signal ends calls that are sent or queued, and nothing more is sent", async () => {
    const stop = new AbortController();
    const reason = new Error("enough");
    const { client, requests } = await faultyServer(() => stop.abort(reason), { client: { maxInFlight: 1 } });
    const errors = await times(30, () => failureOf(client.apply(configMaps, object, { signal: stop.signal })));
    expect([...new Set(errors)]).toEqual([reason]);
    expect(requests).toHaveLength(1);
  });
});

describe("connections", () => {
  test("a graceful GOAWAY moves later requests to a new connection", async () => {
    const { client, sockets } = await faultyServer((request, response) => {
      request.stream.session.close();
      reply(response, 200, object);
    });
    await client.create(configMaps, object);
    await client.create(configMaps, object);
    expect(sockets).toHaveLength(2);
  });

  test("watches that fill a connection do not block other requests", async () => {
    const event = `${JSON.stringify({ type: "ADDED", object })}\n`;
    const { client, sockets } = await faultyServer(
      (request, response) => (request.url.includes("watch") ? response.write(event) : reply(response, 200, object)),
      { server: { settings: { maxConcurrentStreams: 2 } } },
    );
    await client.getPath("/version");
    await times(2, () => client.watch(configMaps, { resourceVersion: "1" }).next());
    expect(await client.get(configMaps, object.metadata)).toEqual(object);
    expect(sockets).toHaveLength(2);
  });

  test("HTTP/1.1 is kept alive, survives a reset, and keeps the server's path", async () => {
    const { cluster, sockets, requests } = await faultyServer(
      (request, response, n) => (n === 4 ? request.socket.destroy() : reply(response, 200, object)),
      { create: createHttpsServer },
    );
    const client = await clientFor({ ...cluster, server: `${cluster.server}/k8s/c-1/` });
    for (let i = 0; i < 3; i++) await client.get(configMaps, object.metadata);
    expect([sockets.length, requests[0].url]).toEqual([1, "/k8s/c-1/api/v1/namespaces/default/configmaps/a"]);
    expect(await times(5, () => client.apply(configMaps, object))).toEqual(Array(5).fill(object));
  });

  test("plain HTTP carries no credentials", async () => {
    const { port } = await listen(createHttpServer((request, response) => reply(response, 200, request.headers)));
    const headers = await (await clientFor({ server: `http://127.0.0.1:${port}` }, { token: "t" })).getPath("/");
    expect([headers.host, headers.authorization]).toEqual([`127.0.0.1:${port}`, undefined]);
  });

  test("a server that never shakes hands is given up on", async () => {
    const { port } = await listen(createServer());
    const client = await clientFor({ server: `https://127.0.0.1:${port}` }, {}, { connectTimeoutMs: 100 });
    await expect(client.getPath("/version")).rejects.toThrow("no answer in 0.1 s");
  });
});

describe("replies", () => {
  test.each([
    [404, "no route"],
    [200, "<html>Sign in</html>"],
    [200, "{}"],
    [302, ""],
  ])("%d %j from a gateway is never a missing object or an empty list", async (code, body) => {
    const { client } = await faultyServer((_, response) => response.writeHead(code).end(body));
    await expect(client.get(configMaps, object.metadata)).rejects.toThrow("The cluster at");
    await expect(client.list(configMaps)).rejects.toThrow("The cluster at");
    await expect(client.delete(configMaps, object.metadata)).rejects.toThrow("The cluster at");
    await expect(client.discovery.find(object)).rejects.toThrow("The cluster at");
  });

  test("a list whose continue token expires starts again", async () => {
    const { client } = await faultyServer(({ url }, response) => {
      if (url.includes("continue")) reply(response, 410, { kind: "Status", reason: "Expired" });
      else if (url.includes("limit")) reply(response, 200, { items: [configMap("old")], metadata: { continue: "t" } });
      else reply(response, 200, { items: [object], metadata: { resourceVersion: "9" } });
    });
    expect(await client.list(configMaps)).toEqual({ items: [object], resourceVersion: "9", truncated: false });
  });

  test("a watch resumes from its last bookmark, and throws when that has expired", async () => {
    const { client, requests } = await faultyServer((_, response, n) => {
      const bookmark = { type: "BOOKMARK", object: { metadata: { resourceVersion: "7" } } };
      const expired = { type: "ERROR", object: { code: 410, reason: "Expired", message: "too old" } };
      response.end(`${JSON.stringify(n === 1 ? bookmark : expired)}\n{"type":"ADD`);
    });
    await expect(client.watch(configMaps, { resourceVersion: "1" }).next()).rejects.toMatchObject({ statusCode: 410 });
    expect(requests[1].url).toContain("resourceVersion=7");
  });
});

describe("discovery on a server without the aggregated form", () => {
  const resource = (name) => ({ name, kind: "Widget", namespaced: false, verbs: ["get"] });
  const versions = [{ version: "v1" }, { version: "v2" }];
  const documents = {
    "/api": { versions: ["v1"] },
    "/api/v1": { resources: [] },
    "/apis": {
      groups: [
        { name: "a.test", versions, preferredVersion: versions[1] },
        { name: "dead.test", versions: [versions[0]] },
      ],
    },
    "/apis/a.test/v1": { resources: [resource("widgets")] },
    "/apis/a.test/v2": { resources: [resource("widgets/status"), resource("widgets")] },
  };
  const legacy = () => faultyServer(({ url }, response) => reply(response, documents[url] ? 200 : 503, documents[url]));

  test("finds the preferred version, and survives a dead group", async () => {
    const { discovery } = (await legacy()).client;
    expect(await discovery.find({ group: "a.test", kind: "Widget" })).toMatchObject({
      version: "v2",
      plural: "widgets",
    });
    await expect(discovery.find({ group: "dead.test", kind: "Widget" })).rejects.toThrow(GroupUnavailable);
  });

  test("refreshes share one fetch, but not one that was already under way", async () => {
    const { client, requests } = await legacy();
    await Promise.all([times(20, () => client.discovery.catalog()), times(20, () => client.discovery.refresh())]);
    expect(requests.filter(({ url }) => url === "/apis")).toHaveLength(2);
  });
});
