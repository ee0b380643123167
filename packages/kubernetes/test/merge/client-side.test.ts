import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringifyJson } from "../../src/json.ts";
import { clientSidePatch, LAST_APPLIED, patchSchemas, withLastApplied } from "../../src/merge/index.ts";
import { startCluster } from "./cluster.ts";
import { MANIFESTS, WIDGET_DEFINITION } from "./manifests.ts";

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
  const namespaces = ["ours", "theirs"].map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } }));
  await cluster.kubectlApply([WIDGET_DEFINITION, ...namespaces]);
  await cluster.plane.kubectl(["wait", "--for=condition=Established", "crd/widgets.example.com"]);
});
afterAll(() => cluster?.plane.stop());

const OBJECTS = 15;
const ROUNDS = 6;
const SEED = Number(process.env.SEED ?? 3);

const placed = (object, namespace, name) => ({ ...object, metadata: { ...object.metadata, namespace, name } });
const object = (apiVersion, kind, name, fields) => placed({ apiVersion, kind, ...fields }, "ours", name);

function comparable({ metadata: { labels, annotations, finalizers, generation }, spec }) {
  const { clusterIP, clusterIPs, ...declared } = spec;
  const record = annotations[LAST_APPLIED].replace('"namespace":"theirs"', '"namespace":"ours"');
  return { labels, annotations: { ...annotations, [LAST_APPLIED]: record }, finalizers, generation, spec: declared };
}

test.each(Object.keys(MANIFESTS))("random edits of a %s end as they do with kubectl", async (kind) => {
  const samples = await fc.sample(fc.noBias(MANIFESTS[kind]), { seed: SEED, numRuns: 2 * OBJECTS * ROUNDS });
  const contentType = `application/${kind === "Widget" ? "" : "strategic-"}merge-patch+json`;
  let manifests = [];
  let liveEdits = 0;
  for (let round = 0; round < ROUNDS; round++) {
    // Some manifests stay as they were, and only have drift to repair.
    manifests = samples.splice(0, OBJECTS).map((sample, i) => ((i + round) % 4 === 0 && manifests[i]) || sample);
    const copies = (namespace) => manifests.map((manifest, i) => placed(manifest, namespace, `o${i}`));
    const [ours, theirs] = [copies("ours"), copies("theirs")];
    await Promise.all([cluster.kubectlApply(theirs), ...ours.map((manifest) => cluster.apply(manifest))]);
    for (const [i, drift] of samples.splice(0, OBJECTS).entries()) {
      const pair = [ours[i], theirs[i]];
      const [actual, expected] = (await Promise.all(pair.map(cluster.get))).map(comparable);
      expect(actual, `round ${round}, object ${i}`).toEqual(expected);
      if (i % 3 === 0) continue;
      // The server refuses some edits, such as a second source for a volume, and does so for both.
      const [edited] = await Promise.all(pair.map((copy) => cluster.edit(copy, "someone", drift, contentType)));
      if (edited.code === 200) liveEdits++;
    }
  }
  expect(liveEdits).toBeGreaterThan((OBJECTS * ROUNDS) / 5);
});

test("nothing is sent for what kubectl applied, whatever others added, and kubectl finds ours unchanged", async () => {
  const service = (name) =>
    object("v1", "Service", name, {
      metadata: { finalizers: ["example.com/a"] },
      spec: { ports: [{ name: "a", port: 80 }] },
    });
  await cluster.kubectlApply([service("first")]);
  const added = { metadata: { finalizers: ["example.com/b"] }, spec: { ports: [{ name: "b", port: 81 }] } };
  await cluster.edit(service("first"), "someone", added, "application/strategic-merge-patch+json");
  expect(await cluster.apply(service("first"))).toBeUndefined();
  await cluster.apply(service("second"));
  expect((await cluster.kubectlApply([service("second")])).stdout).toContain("unchanged");
});

test("a custom resource's 64-bit integers stay exact, where kubectl's patch rounds them", async () => {
  for (const large of [9007199254740992n, 9007199254740993n]) {
    const widget = object("example.com/v1", "Widget", "large", { spec: { large } });
    expect((await cluster.apply(widget)).body.spec).toEqual({ large });
    expect(await cluster.apply(widget)).toBeUndefined();
  }
});

test("ports that share a number are added and removed one at a time", async () => {
  const [tcp, udp] = ["TCP", "UDP"].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }));
  const dns = (ports) => object("v1", "Service", "dns", { spec: { ports } });
  const foreign = { name: "metrics", port: 9153 };
  await cluster.apply(dns([tcp]));
  await cluster.edit(dns([]), "someone", { spec: { ports: [tcp, foreign] } });
  for (const ports of [[tcp, udp], [udp, tcp], [tcp], [udp, tcp], [udp]]) {
    expect((await cluster.apply(dns(ports))).body.spec.ports).toMatchObject([...ports, foreign]);
    expect(await cluster.apply(dns(ports))).toBeUndefined();
  }
});

test("a field whose strategy is replace loses what others added", async () => {
  const budget = object("policy/v1", "PodDisruptionBudget", "budget", {
    spec: { selector: { matchLabels: { a: "a" } } },
  });
  await cluster.apply(budget);
  expect(await cluster.apply(budget)).toBeUndefined();
  await cluster.edit(budget, "someone", { spec: { selector: { matchLabels: { b: "b" } } } });
  expect((await cluster.apply(budget)).body.spec.selector).toEqual({ matchLabels: { a: "a" } });
});

test("a Secret's annotation has its keys and none of its values", async () => {
  const secret = (fields) => object("v1", "Secret", "secret", fields);
  const first = secret({ data: { a: btoa("canary-a") }, stringData: { b: "canary-b", c: "canary-c" } });
  await cluster.kubectlApply([first]);
  const { body } = await cluster.apply(first);
  expect(JSON.parse(body.metadata.annotations[LAST_APPLIED])).toMatchObject({
    data: { a: "" },
    stringData: { b: "", c: "" },
  });
  expect(await cluster.apply(first)).toBeUndefined();

  await cluster.edit(first, "someone", { data: { foreign: btoa("f") } });
  const second = secret({ data: { a: btoa("canary-a") }, stringData: { b: "canary-new" } });
  expect((await cluster.apply(second)).body.data).toEqual({
    a: btoa("canary-a"),
    b: btoa("canary-new"),
    foreign: btoa("f"),
  });

  await cluster.kubectlApply([secret({ data: { b: btoa("b") } })]);
  expect((await cluster.get(first)).data).toEqual({ b: btoa("b"), foreign: btoa("f") });
});

test("no value reaches the annotation from a malformed or exported Secret", () => {
  const metadata = { annotations: { [LAST_APPLIED]: "canary" } };
  const secret = object("v1", "Secret", "s", {
    metadata,
    data: ["canary"],
    stringdata: { a: "canary" },
    stringData: "canary",
  });
  expect(stringifyJson(withLastApplied(secret).metadata)).not.toContain("canary");
});

test("a damaged annotation and an item without its key are named", async () => {
  const service = (ports) => object("v1", "Service", "broken", { spec: { ports } });
  await cluster.apply(service([{ port: 80 }]));
  await expect(cluster.apply(service([{ name: "a" }]))).rejects.toThrow('spec.ports[0] has no "port"');
  await cluster.edit(service([]), "someone", { metadata: { annotations: { [LAST_APPLIED]: "{canary" } } });
  await expect(cluster.apply(service([{ port: 80 }]))).rejects.toThrow(/^(?!.*canary).*is not a JSON object/);
});

test("a schema is fetched once, and a failed fetch is an error that is not remembered", async () => {
  let calls = 0;
  const schemas = patchSchemas(async () => (++calls === 1 ? Promise.reject(new Error("reset")) : undefined));
  const widget = object("example.com/v1", "Widget", "w", { spec: JSON.parse('{"__proto__":1,"constructor":2}') });
  const patch = () => clientSidePatch(widget, { ...widget, spec: {} }, schemas);
  await expect(patch()).rejects.toThrow("reset");
  const [{ body }] = await Promise.all([patch(), patch()]);
  expect([calls, stringifyJson(body.spec)]).toEqual([2, '{"__proto__":1,"constructor":2}']);
});
