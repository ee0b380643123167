import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import {
  connect,
  KubeObject,
  kubernetesEvent,
  manifestsFrom,
  ReconcileFailed,
  ReconcileTimeout,
  watchStatus,
} from "../../src/index.ts";
import {
  annotated,
  configMap,
  crd,
  DEPENDS_ON,
  deployment,
  eventsOf,
  namespace,
  object,
  ok,
  outcomeOf,
  secretOf,
  service,
  statuses,
  until,
  useCluster,
  widget,
  withMeta,
} from "./support.ts";

const site = useCluster();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(`n${index}`));
const limits = { resources: { limits: { cpu: 0.5, memory: "1024Mi" } } };

describe("reads", () => {
  test.each([true, false])("an unchanged set costs one list for each kind, with serverSide %s", async (serverSide) => {
    const at = await site();
    const set = times(30, (name) => [
      deployment(name, {}, limits),
      service(name),
      secretOf(name, { a: name }),
      configMap(name),
    ]).flat();
    await ok(at.apply(set, { serverSide }));
    await at.patch(
      set[0],
      { metadata: { annotations: { revision: "1" } }, status: { replicas: 1 } },
      { subresource: "status" },
    );
    const { kubeconfig, requests } = await at.relay();
    expect((await ok(at.apply(set, { serverSide, kubeconfig }))).summary.unchanged).toBe(120);
    const calls = requests.map(({ method, url }) => `${method} ${url.split("?")[0].split("/").at(-1)}`).sort();
    const reads = ["api", "apis", "app-inventory", "configmaps", "deployments", "secrets", "services"];
    expect(calls).toEqual([...reads.map((name) => `GET ${name}`), "PATCH app-inventory", "PATCH app-inventory"]);
  });

  test("objects behind a crowd are found without listing all of it", async () => {
    const at = await site();
    await Promise.all(times(60, (name) => at.create(configMap(`a-${name}`))));
    await ok(at.apply(times(6, (name) => configMap(name))));
    const { kubeconfig, requests } = await at.relay();
    expect(
      (
        await ok(
          at.plan(
            times(6, (name) => configMap(name)),
            { kubeconfig },
          ),
        )
      ).summary.unchanged,
    ).toBe(6);
    expect(requests.filter(({ url }) => url.includes("configmaps?")).map(({ url }) => url.split("?")[1])).toEqual([
      "limit=24",
    ]);
  });

  test("a kind in many namespaces is listed once", async () => {
    const at = await site();
    const set = times(12, (name) => [namespace(name), withMeta(service("s"), { namespace: name })]).flat();
    await ok(at.apply(set));
    const { kubeconfig, requests } = await at.relay();
    expect((await ok(at.plan(set, { kubeconfig }))).changed).toBe(false);
    expect(requests.length).toBeLessThan(10);
  });

  test("a new Namespace and its inventory cost a write each", async () => {
    const at = await site({ create: false });
    const { kubeconfig, requests } = await at.relay();
    const home = withMeta(namespace(at.ns), { labels: { team: "a" } });
    expect((await ok(at.apply([home], { kubeconfig }))).summary.created).toBe(1);
    const writes = requests
      .filter(({ method }) => method !== "GET")
      .map(({ url }) => url.split("?")[0].split("/").at(-1));
    expect(writes).toEqual([at.ns, "configmaps", "app-inventory"]);
    expect((await ok(at.plan([home]))).changed).toBe(false);
  });

  test("an inventory that changes while slow input is read is read again", async () => {
    const at = await site();
    async function* slow() {
      await sleep(200);
      await ok(at.apply([configMap("old")]));
      await sleep(1000);
      yield JSON.stringify(configMap("new"));
    }
    expect(statuses(await at.plan([manifestsFrom(slow())]))).toEqual({
      "ConfigMap/new": "created",
      "ConfigMap/old": "deleted",
    });
  });

  test("the first status of each object comes from a batched read, with no watch", async () => {
    const at = await site();
    await ok(at.apply(times(30, service)));
    const { kubeconfig, requests } = await at.relay();
    const client = await connect({ kubeconfig });
    const ids = times(31, (name) => ({ group: "", kind: "Service", namespace: at.ns, name }));
    const seen = [];
    for await (const { status } of watchStatus(client, ids)) if (seen.push(status) === ids.length) break;
    client.close();
    expect(seen).toEqual([...times(30, () => "Current"), "NotFound"]);
    expect(requests.filter(({ url }) => url.includes("/services"))).toHaveLength(1);
  });

  test("an unknown field is refused without the server's second parse, also in a custom resource", async () => {
    const at = await site();
    const group = "typos.example.com";
    const schema = { type: "object", properties: { spec: { type: "object", properties: { a: { type: "string" } } } } };
    const typos = [
      deployment("d", { replikas: 1 }),
      withMeta(configMap("c"), { lables: { a: "1" } }),
      widget(group, "spec", { b: "1" }),
      withMeta(widget(group, "metadata"), { lables: { a: "1" } }),
    ];
    await ok(at.apply([crd(group, schema)]));
    const { outcomes } = await at.apply([crd(group, schema), ...typos]);
    const reasons = outcomes.filter(({ status }) => status === "failed").map(({ reason }) => reason);
    expect(reasons).toEqual(typos.map(() => expect.stringContaining("field not declared in schema")));
  });

  test("a read that fails is never taken for a missing object", async () => {
    const at = await site();
    await ok(at.apply([service("a"), service("b")]));
    const { kubeconfig } = await at.relay(({ url }) => url.includes("/services") && { code: 400 });
    expect(statuses(await at.plan([service("a"), service("b")], { kubeconfig }))).toEqual({
      "Service/a": "failed",
      "Service/b": "failed",
    });
    await at.destroy([], { kubeconfig });
    expect(await at.listed()).toHaveLength(2);
  });
});

describe.concurrent("waits", () => {
  const report = (at, name, status) =>
    at.patch(deployment(name), { status: { observedGeneration: 1, ...status } }, { subresource: "status" });
  const conditions = [
    { type: "Available", status: "True" },
    { type: "Progressing", status: "True", reason: "NewReplicaSetAvailable" },
  ];
  const READY = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions };
  const waiting = (running, name) => until(running, ({ type, key }) => type === "wait" && key?.endsWith(`/${name}`));
  const waitsOf = async (running) =>
    (await eventsOf(running))
      .map(kubernetesEvent)
      .filter((event) => event?.type === "wait")
      .map(({ name, status }) => `${name} ${status}`);

  test("only the target of depends-on is waited for, and the wait says why", async () => {
    const at = await site();
    const dependent = annotated(configMap("c"), { [DEPENDS_ON]: `apps/namespaces/${at.ns}/Deployment/db` });
    const running = at.apply([dependent, deployment("db"), deployment("other")]);
    expect((await waiting(running, "db")).reason).toMatch(new RegExp(`to be ready for ConfigMap/${at.ns}/c: .+`));
    expect(await at.get(dependent)).toBeUndefined();
    await report(at, "db", READY);
    expect((await ok(running)).summary.created).toBe(3);
    expect(await waitsOf(running)).toEqual(["db Pending", "db Successful"]);
  });

  test("a timeout replaces the task deadline, and a timeout or failure stops the prune", async () => {
    const at = await site();
    await ok(at.apply([configMap("old")]));
    const running = at.apply(
      [deployment("slow"), deployment("broken")],
      { reconcileTimeout: 2500 },
      { maxTaskDuration: 1500 },
    );
    await waiting(running, "broken");
    await report(at, "broken", {
      conditions: [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }],
    });
    const result = await running;
    expect(outcomeOf(result, "Deployment/slow").error).toBeInstanceOf(ReconcileTimeout);
    expect(outcomeOf(result, "Deployment/broken").error).toBeInstanceOf(ReconcileFailed);
    expect((await waitsOf(running)).slice(2)).toEqual(["broken Failed", "slow Timeout"]);
    expect(await at.listed()).toHaveLength(3);
  });

  test.each([
    ["shared watches", () => false],
    ["polling the list", ({ url }) => url.includes("watch=")],
    ["polling each object", ({ url, method }) => method === "GET" && url.includes("deployments?")],
  ])("work by %s", async (_, isForbidden) => {
    const at = await site();
    const { kubeconfig, requests } = await at.relay((call) => isForbidden(call) && { code: 403 });
    const names = times(12, String);
    const running = at.apply(times(12, deployment), { kubeconfig, reconcileTimeout: 20_000, pollPeriod: 100 });
    await Promise.all(names.map((name) => waiting(running, name).then(() => report(at, name, READY))));
    await ok(running);
    expect(requests.filter(({ url }) => url.includes("watch=")).length).toBeLessThan(names.length);
  });

  test("a webhook does not wait for a backend that needs it to become ready", async () => {
    const at = await site();
    const guard = object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "backend");
    const running = at.apply([guard, deployment("backend")], { reconcileTimeout: 20_000 });
    await expect.poll(() => at.get(guard), { timeout: 10_000 }).toBeDefined();
    await report(at, "backend", READY);
    await ok(running);
  });

  test("an output is waited for until it has a value", async () => {
    const at = await site();
    const balancer = KubeObject(service("lb", { type: "LoadBalancer" }), {
      outputs: { host: "status.loadBalancer.ingress[0].hostname" },
    });
    const running = at.apply([balancer]);
    expect((await waiting(running, "lb")).reason).toContain("its output host has no value yet");
    await at.patch(
      service("lb"),
      { status: { loadBalancer: { ingress: [{ hostname: "lb.example.com" }] } } },
      { subresource: "status" },
    );
    expect((await ok(running)).outputs(balancer).host).toBe("lb.example.com");
  });

  test("cancelling ends a wait, and unlocks", async () => {
    const at = await site();
    const cancel = new AbortController();
    const running = at.apply([KubeObject(deployment("d"), { wait: true })], {}, { signal: cancel.signal });
    await waiting(running, "d");
    cancel.abort();
    expect(statuses(await running)).toEqual({ "Deployment/d": "created" });
    expect((await at.inventory()).metadata.annotations).toBeUndefined();
  });

  test("watchStatus follows an object through its life", async () => {
    const at = await site();
    const id = { group: "apps", kind: "Deployment", namespace: at.ns, name: "d" };
    const steps = [() => at.create(deployment("d")), () => report(at, "d", READY), () => at.remove(deployment("d"))];
    const seen = { d: [], w: [] };
    for await (const { name, status } of watchStatus(at.client, [{ ...id, kind: "Widget", name: "w" }, id])) {
      seen[name].push(status);
      if (name === "d" && !(await steps.shift()?.())) break;
    }
    expect(seen).toEqual({ d: ["NotFound", "InProgress", "Current", "NotFound"], w: ["NotFound"] });
  });
});
