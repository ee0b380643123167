import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { Agent, request } from "node:https";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { destroy, run } from "@taskwright/core";
import { startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, expect } from "vitest";
import { connect, kubernetes, manifestsFrom } from "../../src/index.ts";
import { stringifyJson } from "../../src/json.ts";

export const OWNER = "config.k8s.io/owning-inventory";
export const DEPENDS_ON = "config.kubernetes.io/depends-on";
export const PRESENCE = "kubectl.kubernetes.io/presence";
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** One control plane for a test file. Each call of the result gives a test a namespace and an inventory of its own. */
export function useCluster() {
  let plane;
  let client;
  let count = 0;
  const relays = [];
  beforeAll(async () => {
    plane = await startControlPlane();
    client = await connect({ kubeconfig: plane.kubeconfig });
  });
  afterAll(async () => {
    for (const relay of relays) relay.close();
    client?.close();
    await plane?.stop();
  });

  return async function site({ create = true } = {}) {
    const ns = `site-${++count}`;
    const placed = async (object) => [
      await client.discovery.resolve(object),
      { ...object, metadata: { namespace: ns, ...object.metadata } },
    ];
    const config = (input, options) => {
      const isTasks = input.some((each) => each.expand || each.definition);
      const text = () => input.map((object) => stringifyJson(object)).join("\n---\n");
      const tasks = isTasks || input.length === 0 ? input : [manifestsFrom(text())];
      return {
        name: "app",
        contexts: [kubernetes({ kubeconfig: plane.kubeconfig, namespace: ns, ...options }, tasks)],
      };
    };
    const start =
      (operation, target) =>
      (input = [], options = {}, more = {}) =>
        operation(config(input, options), { target, deletionMode: "all", ...more });

    const self = {
      ns,
      plane,
      client,
      apply: start(run, "direct"),
      plan: start(run, "dryrun"),
      destroy: start(destroy, "direct"),
      planDestroy: start(destroy, "dryrun"),
      /** The rest act as someone else would. */
      async get(object) {
        const [resource, { metadata }] = await placed(object);
        return client.get(resource, metadata);
      },
      async create(object, options = {}) {
        const [resource, full] = await placed(object);
        return client.create(resource, resource.namespaced ? full : object, { fieldManager: "other", ...options });
      },
      async patch(object, patch, options = {}) {
        const [resource, { metadata }] = await placed(object);
        return client.patch(resource, metadata, "merge", patch, { fieldManager: "other", ...options });
      },
      async remove(object) {
        const [resource, { metadata }] = await placed(object);
        return client.delete(resource, metadata);
      },
      kubectl: (args, object) => plane.kubectl(["-n", ns, ...args], { input: object && stringifyJson(object) }),
      inventory: () => self.get(configMap("app-inventory")),
      listed: async () => Object.keys((await self.inventory())?.data ?? {}).sort(),
      async relay(intercept) {
        const relay = await startRelay(plane, intercept);
        relays.push(relay);
        return relay;
      },
    };
    if (create) await self.create(namespace(ns));
    return self;
  };
}

/** Passes requests on to the API server and records them. `intercept` may act first, or answer in its place. */
async function startRelay(plane, intercept = () => {}) {
  const requests = [];
  const agent = new Agent({ keepAlive: true, ca: plane.authority.cert });
  const server = createServer(async (incoming, response) => {
    const call = { method: incoming.method, url: incoming.url, body: String(await buffer(incoming)) };
    call.isWrite = call.method !== "GET" && !call.url.includes("dryRun");
    requests.push(call);
    const answer = await intercept(call);
    if (answer?.code) {
      response.writeHead(answer.code, { "content-type": "application/json", ...answer.headers });
      return response.end(JSON.stringify({ kind: "Status", code: answer.code, message: answer.message ?? "spoilt" }));
    }
    const headers = { ...incoming.headers, authorization: `Bearer ${plane.token}` };
    const onward = request(plane.server + call.url, { method: call.method, headers, agent }, (reply) => {
      if (answer === "lose the reply") return response.destroy();
      response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(response);
    });
    onward.on("error", () => response.destroy()).end(call.body);
    response.on("close", () => response.writableFinished || onward.destroy());
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  const kubeconfig = join(dirname(plane.kubeconfig), `relay-${port}`);
  const contexts = [{ name: "relay", context: { cluster: "relay" } }];
  const clusters = [{ name: "relay", cluster: { server: `http://127.0.0.1:${port}` } }];
  await writeFile(kubeconfig, JSON.stringify({ "current-context": "relay", contexts, clusters }));
  const close = () => {
    server.closeAllConnections();
    server.close();
    agent.destroy();
  };
  return { kubeconfig, requests, close };
}

/** Each outcome's status by its key, without the namespace. */
export const statuses = (result) =>
  Object.fromEntries(result.outcomes.map(({ key, status }) => [key.replace(/\/site-\d+\//, "/"), status]));

export const outcomeOf = (result, key) => result.outcomes.find((each) => each.key.replace(/\/site-\d+\//, "/") === key);

export const errorsOf = (result) => result.errors.map(({ message }) => message).join("\n");

/** Awaits a run, and fails with its reasons unless it succeeded. */
export async function ok(running) {
  const result = await running;
  const failures = result.outcomes.filter(({ status }) => status === "failed" || status === "blocked");
  expect([...result.errors.map(String), ...failures.map(({ key, reason }) => `${key}: ${reason}`)]).toEqual([]);
  return result;
}

export async function eventsOf(running) {
  const events = [];
  for await (const event of running) events.push(event);
  return events;
}

export async function until(running, test) {
  for await (const event of running) if (test(event)) return event;
  throw new Error("the run ended without the event");
}

export const object = (apiVersion, kind, name, rest = {}) => ({ apiVersion, kind, metadata: { name }, ...rest });
export const withMeta = (base, more) => ({ ...base, metadata: { ...base.metadata, ...more } });
export const annotated = (base, annotations) => withMeta(base, { annotations });
export const namespace = (name) => object("v1", "Namespace", name);
export const configMap = (name, data = { a: "1" }) => object("v1", "ConfigMap", name, { data });
export const secretOf = (name, stringData) => object("v1", "Secret", name, { stringData });
export const service = (name, spec = {}) => object("v1", "Service", name, { spec: { ports: [{ port: 80 }], ...spec } });

const container = (more) => ({ name: "app", image: "app:1", ...more });

export const pod = (name, spec = {}) => object("v1", "Pod", name, { spec: { containers: [container()], ...spec } });

export const deployment = (name, spec = {}, inContainer = {}) =>
  object("apps/v1", "Deployment", name, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers: [container(inContainer)] } },
      ...spec,
    },
  });

export const job = (name, inContainer = {}) =>
  object("batch/v1", "Job", name, {
    spec: { template: { spec: { restartPolicy: "Never", containers: [container(inContainer)] } } },
  });

export const claim = (name) =>
  object("v1", "PersistentVolumeClaim", name, {
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
  });

export const crd = (group, openAPIV3Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true }) =>
  object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `widgets.${group}`, {
    spec: {
      group,
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  });

export const widget = (group, name, spec = {}) => object(`${group}/v1`, "Widget", name, { spec });
