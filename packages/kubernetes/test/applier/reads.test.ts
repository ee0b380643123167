import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { proofOf } from "../../src/apply/proof.ts";
import { KubeObject, kubernetesEvent, ReconcileFailed, ReconcileTimeout, watchStatus } from "../../src/index.ts";
import {
  annotated,
  configMap,
  DEPENDS_ON,
  deployment,
  eventsOf,
  namespace,
  OWNER,
  object,
  ok,
  outcomeOf,
  secretOf,
  service,
  statuses,
  until,
  useCluster,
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

describe("the proof of no change", () => {
  test("agrees with a server-side dry run after random edits to manifests and live objects", async () => {
    const at = await site();
    const pick = (...values) => fc.constantFrom(...values);
    const shape = fc.record({
      replicas: pick(undefined, 1, 2),
      image: pick("app:1", "app:2"),
      cpu: pick(undefined, 0.5, "500m", 1),
      args: pick(undefined, ["a"], ["a", "b"]),
      label: pick(undefined, "x", "y"),
      selector: pick({ a: "1" }, { a: "1", b: "2" }),
      data: pick({ k: "MQ==" }, { k: "Mg==" }, { k: "MQ==", l: "Mg==" }),
    });
    const build = ({ replicas, image, cpu, args, label, selector, data }) =>
      [
        deployment("d", { replicas }, { image, args, resources: cpu && { limits: { cpu } } }),
        service("s", { selector }),
        object("v1", "Secret", "s", { data }),
      ].map((each) =>
        withMeta(each, {
          namespace: at.ns,
          labels: label && { label },
          annotations: { [OWNER]: `${at.ns}.app-inventory` },
        }),
      );
    const edit = fc.record({
      shape,
      only: pick(0, 1, 2),
      how: pick("manifest", "none", "apply", "patch"),
      manager: pick("tasks", "other"),
    });
    const stable = ({ metadata: { managedFields, ...metadata }, ...rest }) => {
      const ours = managedFields.find(({ manager, operation }) => manager === "tasks" && operation === "Apply");
      return { ...rest, metadata, ours: ours?.fieldsV1 };
    };

    const set = build(fc.sample(shape, { seed: 1, numRuns: 1 })[0]);
    const verdicts = new Set();
    await ok(at.apply(set));
    for (const { shape, only, how, manager } of fc.sample(edit, { seed: 6, numRuns: 80 })) {
      const edited = build(shape)[only];
      const resource = await at.client.discovery.resolve(edited);
      if (how === "manifest") set[only] = edited;
      if (how === "apply") await at.client.apply(resource, edited, { fieldManager: manager, force: true });
      if (how === "patch") await at.patch(edited, edited, { fieldManager: manager });
      const result = await at.client.apply(resource, set[only], { force: true, dryRun: true });
      const isSame = isDeepStrictEqual(stable(result), stable(await at.get(edited)));
      expect(
        (await ok(at.apply(set, { forceConflicts: true }))).changed,
        JSON.stringify({ shape, only, how, manager }),
      ).toBe(!isSame);
      verdicts.add(isSame);
    }
    expect(verdicts.size).toBe(2);
  });

  test("does not depend on a secret's value", () => {
    const rules = { manager: "tasks", serverSide: true, guarded: true };
    const proofs = (make) =>
      ["one", "two"].map((value) => proofOf(make(value), withMeta(make(value, value), { uid: "u" }), rules));
    const ofSecret = proofs((value, added) =>
      object("v1", "Secret", "s", { data: { value, ...(added && { added }) } }),
    );
    const ofEnvironment = proofs((value) => deployment("d", {}, { env: [{ name: "PASSWORD", value }] }));
    for (const [first, second] of [ofSecret, ofEnvironment])
      expect([first, first === second]).toEqual([expect.any(String), true]);
    expect(proofOf(configMap("c", { a: "secret" }), configMap("c", { a: "rewritten" }), rules)).toBeUndefined();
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
