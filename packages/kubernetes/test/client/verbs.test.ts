import { startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createClient, GroupUnavailable, isTransient, UnknownKind } from "../../src/client/index.ts";
import { configMap, configMaps, failureOf, open } from "./support.ts";

let plane;
let client;
beforeAll(async () => {
  plane = await startControlPlane();
  client = await createClient({ env: plane.env });
});
afterAll(() => {
  client?.close();
  return plane?.stop();
});

const apply = async (object, options?) => client.apply(await client.discovery.resolve(object), object, options);
const names = ({ items }) => items.map((item) => item.metadata.name);

async function defineKind(group) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [
    { name: "v1beta1", served: true, storage: false, schema, deprecated: true, deprecationWarning: 'use "v1", café' },
    { name: "v1", served: true, storage: true, schema },
  ];
  const crd = await apply({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec: { group, scope: "Cluster", names: { plural: "widgets", kind: "Widget" }, versions },
  });
  const resolve = (version) => client.discovery.resolve({ apiVersion: `${group}/${version}`, kind: "Widget" });
  const [v1, v1beta1] = await vi.waitFor(() => Promise.all([resolve("v1"), resolve("v1beta1")]), 20_000);
  return { crd, v1, v1beta1 };
}

describe("writes", () => {
  test("apply stores what kubectl then reads, and a dry run stores nothing", async () => {
    const object = configMap("applied", { text: "naïve ✓" });
    expect((await apply(object, { dryRun: true })).data).toEqual(object.data);
    expect(await client.get(configMaps, object.metadata)).toBeUndefined();
    expect((await apply(object)).metadata.managedFields[0]).toMatchObject({ manager: "tasks", operation: "Apply" });
    expect((await plane.kubectl(["get", "cm", "applied", "-o=jsonpath={.data.text}"])).stdout).toBe("naïve ✓");
  });

  test("a conflict names its fields, and force wins it", async () => {
    await apply(configMap("contested", { a: "1" }), { fieldManager: "other" });
    const mine = configMap("contested", { a: "2" });
    expect(await failureOf(apply(mine))).toMatchObject({
      statusCode: 409,
      reason: "Conflict",
      causes: [{ reason: "FieldManagerConflict", field: ".data.a" }],
    });
    expect((await apply(mine, { force: true })).data.a).toBe("2");
  });

  test("an unknown field is refused for good, although the server calls it a 500", async () => {
    const typo = { ...configMap("typo"), dta: {} };
    const error = await failureOf(apply(typo));
    expect([error.statusCode, isTransient(error)]).toEqual([500, false]);
    await expect(client.create(configMaps, typo)).rejects.toThrow('unknown field "dta"');
  });

  test("create, replace and each type of patch", async () => {
    const created = await client.create(configMaps, configMap("edited", { a: "1" }));
    await expect(client.create(configMaps, configMap("edited"))).rejects.toMatchObject({ reason: "AlreadyExists" });
    await client.replace(configMaps, { ...created, data: { b: "2" } });
    await expect(client.replace(configMaps, created)).rejects.toMatchObject({ reason: "Conflict" });
    await client.patch(configMaps, created.metadata, "merge", { data: { c: "3" } });
    await client.patch(configMaps, created.metadata, "strategic", { data: { d: "4" } });
    const last = await client.patch(configMaps, created.metadata, "json", [{ op: "remove", path: "/data/c" }]);
    expect(last.data).toEqual({ b: "2", d: "4" });
  });

  test("delete honours preconditions, dry runs and finalizers", async () => {
    const { metadata } = await apply(configMap("doomed"));
    for (const wrong of [{ uid: "another" }, { resourceVersion: "1" }]) {
      await expect(client.delete(configMaps, metadata, wrong)).rejects.toMatchObject({ statusCode: 409 });
    }
    await client.delete(configMaps, metadata, { dryRun: true });
    expect(await client.delete(configMaps, metadata, { uid: metadata.uid })).toBe("deleted");
    expect(await client.delete(configMaps, metadata)).toBe("missing");
    const held = await apply(configMap("held", {}, { finalizers: ["example.com/hold"] }));
    expect(await client.delete(configMaps, held.metadata)).toBe("terminating");
  });

  test("odd names are encoded, and those that would address something else are refused", async () => {
    const name = "system:a b?c#d&é";
    const role = await apply({ apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name } });
    expect(role.metadata.name).toBe(name);
    for (const bad of ["", ".", "..", "a/status"]) {
      await expect(client.delete(configMaps, { name: bad, namespace: "default" })).rejects.toThrow("Invalid ConfigMap");
    }
    await expect(client.get(configMaps, { name: "a" })).rejects.toThrow("needs a namespace");
  });

  test("many large objects at once", async () => {
    const data = { big: "x".repeat(700_000) };
    const writes = Array.from({ length: 20 }, (_, i) => configMap(`big-${i}`, data));
    const results = await Promise.all(writes.map((object) => apply(object, { dryRun: true, attempts: 1 })));
    expect(results.every((result) => result.data.big === data.big)).toBe(true);
  });
});

describe("reads", () => {
  test("list pages, selects, limits and fills in the type", async () => {
    const all = ["p0", "p1", "p2", "p3", "p4"];
    await Promise.all(all.map((name) => apply(configMap(name, { a: "1" }, { labels: { set: "paged" } }))));
    const options = { namespace: "default", labelSelector: "set in (paged)", pageSize: 2 };
    const whole = await client.list(configMaps, options);
    expect([names(whole), whole.truncated]).toEqual([all, false]);
    const cut = await client.list(configMaps, { ...options, limit: 3 });
    expect([names(cut), cut.truncated]).toEqual([all.slice(0, 3), true]);
    const slim = await client.list(configMaps, { fieldSelector: "metadata.name=p1", metadataOnly: true });
    expect(slim.items).toEqual([{ apiVersion: "v1", kind: "ConfigMap", metadata: whole.items[1].metadata }]);
    expect(whole.items[0]).toMatchObject({ apiVersion: "v1", kind: "ConfigMap", data: { a: "1" } });
  });

  test("a forbidden read is not a missing object", async () => {
    const nobody = await open({ kubeconfig: await plane.kubeconfigFor({ user: "nobody" }) });
    await expect(nobody.get(configMaps, configMap("absent").metadata)).rejects.toMatchObject({ reason: "Forbidden" });
  });

  test("any path", async () => {
    expect((await client.getPath("/openapi/v3")).paths).toHaveProperty(["apis/apps/v1"]);
  });

  test("a watch reports what exists and then each change, until its signal aborts", async () => {
    const { metadata } = await apply(configMap("watched"));
    const stop = new AbortController();
    const events = client.watch(configMaps, { fieldSelector: "metadata.name=watched", signal: stop.signal });
    expect((await events.next()).value.type).toBe("ADDED");
    await apply(configMap("watched", { text: "✓".repeat(100_000) }));
    await client.delete(configMaps, metadata);
    expect((await events.next()).value.object.data.text).toBe("✓".repeat(100_000));
    expect((await events.next()).value.type).toBe("DELETED");
    setTimeout(() => stop.abort(new Error("enough")), 20);
    await expect(events.next()).rejects.toThrow("enough");
  });
});

describe("discovery and custom resources", () => {
  test("kinds resolve by version or by group", async () => {
    expect(await client.discovery.resolve({ group: "autoscaling", kind: "HorizontalPodAutoscaler" })).toMatchObject({
      apiVersion: "autoscaling/v2",
      plural: "horizontalpodautoscalers",
      namespaced: true,
      verbs: expect.arrayContaining(["list", "patch"]),
    });
    const error = await failureOf(client.discovery.resolve({ apiVersion: "extensions/v1beta1", kind: "Ingress" }));
    expect(error).toBeInstanceOf(UnknownKind);
    expect(error.message).toContain("it is served in networking.k8s.io/v1");
  });

  test("64-bit integers stay exact, and warnings reach the caller", async () => {
    const { v1, v1beta1 } = await defineKind("exact.example.com");
    const spec = { n: 9007199254740993n };
    await client.apply(v1, { apiVersion: v1.apiVersion, kind: "Widget", metadata: { name: "w" }, spec });
    expect((await plane.kubectl(["get", "--raw=/apis/exact.example.com/v1/widgets/w"])).stdout).toContain(`${spec.n}`);
    const onWarning = vi.fn();
    expect((await client.get(v1beta1, { name: "w" }, { onWarning })).spec).toEqual(spec);
    expect(onWarning.mock.calls).toEqual([['use "v1", café']]);
  });

  test("an object is missing once its CRD is gone, but not when only its version is", async () => {
    const { crd, v1, v1beta1 } = await defineKind("gone.example.com");
    await client.apply(v1, { apiVersion: v1.apiVersion, kind: "Widget", metadata: { name: "w" } });
    const crds = await client.discovery.resolve(crd);
    await client.patch(crds, crd.metadata, "json", [{ op: "replace", path: "/spec/versions/0/served", value: false }]);
    await vi.waitFor(() => expect(client.get(v1beta1, { name: "w" })).rejects.toMatchObject({ statusCode: 404 }), 9000);
    await client.delete(crds, crd.metadata);
    await vi.waitFor(async () => expect(await client.get(crds, crd.metadata)).toBeUndefined(), 20_000);
    await vi.waitFor(async () => expect(await client.get(v1, { name: "w" })).toBeUndefined(), 9000);
  });

  test("a dead APIService makes only its own group unavailable", async () => {
    const group = "dead.example.com";
    const service = { namespace: "default", name: "absent" };
    await apply({
      apiVersion: "apiregistration.k8s.io/v1",
      kind: "APIService",
      metadata: { name: `v1.${group}` },
      spec: { group, version: "v1", service, groupPriorityMinimum: 1, versionPriority: 1 },
    });
    await vi.waitFor(
      async () => expect((await client.discovery.refresh()).unavailable).toEqual([`${group}/v1`]),
      20_000,
    );
    await expect(client.discovery.find({ group, kind: "Thing" })).rejects.toThrow(GroupUnavailable);
    expect(await client.discovery.find({ group: "other.example.com", kind: "Thing" })).toBeUndefined();
    expect(await client.discovery.find({ group: "apps", kind: "Deployment" })).toBeDefined();
  });
});

test("the client outlasts a restart of the API server", async () => {
  const { metadata } = await apply(configMap("durable"));
  await plane.restartApiServer(async () => {
    const error = await failureOf(client.get(configMaps, metadata, { attempts: 2 }));
    expect([error.failure, isTransient(error)]).toEqual(["unreachable", true]);
  });
  expect((await client.get(configMaps, metadata)).metadata.uid).toBe(metadata.uid);
});
