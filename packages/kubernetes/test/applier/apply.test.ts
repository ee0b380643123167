import { inspect } from "node:util";
import { AccessDenied, isUnknown, Skip, secret, text } from "@taskwright/core";
import { describe, expect, test } from "vitest";
import { FieldConflict, KubeObject, manifestsFrom } from "../../src/index.ts";
import {
  annotated,
  claim,
  configMap,
  crd,
  DEPENDS_ON,
  deployment,
  errorsOf,
  eventsOf,
  job,
  LAST_APPLIED,
  namespace,
  OWNER,
  object,
  ok,
  outcomeOf,
  pod,
  secretOf,
  service,
  statuses,
  useCluster,
  widget,
  withMeta,
} from "./support.ts";

const site = useCluster();
const MODES = [{ serverSide: true }, { serverSide: false }];
const MUTATION = "config.kubernetes.io/apply-time-mutation";

describe.each(MODES)("with serverSide $serverSide", (mode) => {
  test("previews without a write, applies, converges and shows an edit field by field", async () => {
    const at = await site({ create: false });
    const relay = await at.relay();
    const set = (image) => [deployment("web", {}, { image }), withMeta(namespace(at.ns), { finalizers: [] })];
    const plan = await ok(at.plan(set("app:1"), { ...mode, kubeconfig: relay.kubeconfig }));
    expect(statuses(plan)).toEqual({ "Deployment/web": "created", [`Namespace/${at.ns}`]: "created" });
    expect(relay.requests.filter(({ method }) => method !== "GET")).toEqual([]);

    expect(statuses(await ok(at.apply(set("app:1"), mode)))).toEqual(statuses(plan));
    expect((await at.get(deployment("web"))).metadata.annotations[OWNER]).toBe(`${at.ns}.app-inventory`);
    expect((await ok(at.plan(set("app:1"), mode))).changed).toBe(false);
    const path = ["spec", "template", "spec", "containers", 0, "image"];
    for (const start of [at.plan, at.apply]) {
      const { changes } = outcomeOf(await ok(start(set("app:2"), mode)), "Deployment/web");
      expect(changes).toEqual([{ path, before: "app:1", after: "app:2" }]);
    }
  });

  test("a Secret's values show nowhere, a renamed key goes, and other diffs keep their words", async () => {
    const at = await site();
    const canaries = ["canary-one", "canary-two", "canary-bad!"];
    const runs = [
      () => at.apply([secretOf("s", { old: canaries[0], user: "admin" }), configMap("c")], { ...mode, fullDiff: true }),
      () => at.apply([secretOf("s", { new: canaries[1], user: "admin" }), configMap("c", { a: "admin" })], mode),
      () => at.apply([{ ...secretOf("s", {}), dta: { k: canaries[2] } }, configMap("c")], mode),
      () => at.apply([{ ...secretOf("s", {}), data: { k: canaries[2] } }, configMap("c")], mode),
      () => at.apply([{ ...secretOf("s", { k: canaries[2] }), immutable: "yes" }, configMap("c")], mode),
      () => at.apply([secretOf("s", { k: 987654321 })], mode),
    ];
    const results = [];
    let told = "";
    for (const start of runs) {
      const running = start();
      results.push(await running);
      told +=
        JSON.stringify(await eventsOf(running)) +
        inspect(results.at(-1), { depth: 20, showHidden: true, maxStringLength: null });
    }
    expect(results.map((result) => result.ok)).toEqual([true, true, false, false, false, false]);
    const live = await at.get(secretOf("s"));
    told += JSON.stringify([live.metadata, await at.inventory()]);
    for (const canary of [...canaries, "987654321"]) {
      expect(told).not.toContain(canary);
      expect(told).not.toContain(btoa(canary));
    }
    expect(Object.keys(live.data)).toEqual(["new", "user"]);
    expect(outcomeOf(results[1], "Secret/s").changes.map(({ path, secret }) => [path.join("."), secret])).toEqual([
      ["data.new", true],
      ["data.old", true],
    ]);
    expect(outcomeOf(results[1], "ConfigMap/c").changes[0].after).toBe("admin");
  });

  test("an immutable change points to --replace, which recreates", async () => {
    const at = await site();
    const replace = [`Job/${at.ns}/migrate`];
    await ok(at.apply([job("migrate")], mode));
    const { uid } = (await at.get(job("migrate"))).metadata;
    const changed = [job("migrate", { image: "app:2" })];
    expect(outcomeOf(await at.apply(changed, mode), "Job/migrate").reason).toBe(
      `spec.template.spec.containers[0].image cannot change from 'app:1' to 'app:2'. To delete it and create it again, pass --replace ${replace}`,
    );
    expect((await at.apply([job("migrate", { image: "app:2", name: "Not Valid" })], mode, { replace })).ok).toBe(false);
    expect(
      outcomeOf(await ok(at.plan(changed, { ...mode, serverValidation: true }, { replace })), "Job/migrate").action,
    ).toBe("replace");
    expect((await at.get(job("migrate"))).metadata.uid).toBe(uid);
    await ok(at.apply(changed, mode, { replace }));
    expect((await at.get(job("migrate"))).metadata.uid).not.toBe(uid);
    expect((await ok(at.plan(changed, mode))).changed).toBe(false);
  });

  test("blanks that generators leave, and controllers fill in, converge even without a proof", async () => {
    const at = await site();
    const rbac = "rbac.authorization.k8s.io/v1";
    const labels = { part: at.ns };
    const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }];
    const aggregationRule = { clusterRoleSelectors: [{ matchLabels: labels }] };
    const whole = object(rbac, "ClusterRole", at.ns, { aggregationRule, rules: [] });
    const hook = { name: "a.example.com", admissionReviewVersions: ["v1"], sideEffects: "None" };
    const clientConfig = { service: { namespace: at.ns, name: "none" }, caBundle: "" };
    const guard = object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", at.ns, {
      webhooks: [{ ...hook, clientConfig }],
    });
    const volumeClaimTemplates = [
      { metadata: { name: "v", creationTimestamp: null }, spec: claim("v").spec, status: {} },
    ];
    const set = [
      whole,
      guard,
      withMeta(object(rbac, "ClusterRole", `${at.ns}-part`, { rules }), { labels }),
      {
        ...crd(`${at.ns}.example.com`),
        status: { acceptedNames: { kind: "", plural: "" }, conditions: [], storedVersions: [] },
      },
      {
        ...deployment("db", { volumeClaimTemplates }, { resources: {}, env: [{ name: "A", value: "" }] }),
        kind: "StatefulSet",
        status: { replicas: 0 },
      },
      service("s", { clusterIP: "", type: "NodePort", ports: [{ port: 80, nodePort: null }] }),
      { ...configMap("empty"), data: null },
    ].map((each) => withMeta(each, { creationTimestamp: null }));
    await ok(at.apply(set, mode));
    await expect.poll(async () => (await at.get(whole)).rules).toEqual(rules);
    await at.patch(guard, { webhooks: [{ ...hook, clientConfig: { ...clientConfig, caBundle: btoa("injected") } }] });
    await at.patch(configMap("app-inventory"), { binaryData: { "taskwright.proofs": null } });
    expect((await ok(at.apply(set, mode))).outcomes.flatMap(({ changes }) => changes)).toEqual([]);
  });

  test("dropping replicas keeps the count when an autoscaler takes over, and only then", async () => {
    const at = await site();
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
    const scaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
      spec: { scaleTargetRef, maxReplicas: 9 },
    });
    const counts = () =>
      Promise.all(["web", "lone"].map(async (name) => (await at.get(deployment(name))).spec.replicas));
    await ok(at.apply([deployment("web", { replicas: 5 }), deployment("lone", { replicas: 5 })], mode));
    await at.create(scaler);
    await ok(at.apply([deployment("web"), deployment("lone")], mode));
    expect(await counts()).toEqual([5, 1]);
    expect((await ok(at.plan([deployment("web"), deployment("lone")], mode))).changed).toBe(false);
    await ok(at.apply([deployment("web", { replicas: 2 }), deployment("lone")], mode));
    expect(await counts()).toEqual([2, 1]);
  });
});

test.each([
  ["a Service's address", service("x", { clusterIP: "127.64.9.1" }), service("x", { clusterIP: "127.64.9.2" })],
  ["a selector", deployment("x"), withMeta(deployment("y"), { name: "x" })],
  [
    "an immutable ConfigMap",
    { ...configMap("x"), immutable: true },
    { ...configMap("x", { a: "2" }), immutable: true },
  ],
  [
    "a Secret's type",
    secretOf("x", { username: "u" }),
    { ...secretOf("x", { username: "u" }), type: "kubernetes.io/basic-auth" },
  ],
  [
    "a Pod's environment",
    pod("x"),
    pod("x", { containers: [{ name: "app", image: "app:1", env: [{ name: "A", value: "b" }] }] }),
  ],
  [
    "a StatefulSet's service",
    ...["a", "b"].map((serviceName) => ({ ...deployment("x", { serviceName }), kind: "StatefulSet" })),
  ],
  [
    "a binding's role",
    ...["a", "b"].map((name) =>
      object("rbac.authorization.k8s.io/v1", "RoleBinding", "x", {
        roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name },
      }),
    ),
  ],
])("knows %s as immutable", async (_, before, after) => {
  const at = await site();
  await ok(at.apply([before]));
  expect((await at.plan([after])).outcomes[0].reason).toContain("pass --replace");
  expect((await ok(at.apply([after], {}, { replace: [`${after.kind}/${at.ns}/x`] }))).outcomes[0].action).toBe(
    "replace",
  );
});

test("a fault that the server reports as its own is not retried", async () => {
  const at = await site();
  const { kubeconfig, requests } = await at.relay();
  const result = await at.apply([deployment("d", {}, { resources: { limits: { cpu: "lots" } } })], { kubeconfig });
  expect(result.outcomes[0].reason).toContain("quantities must match");
  expect(requests.filter(({ url, isWrite }) => isWrite && url.includes("deployments"))).toHaveLength(1);
});

test("an invalid update never deletes, even with --replace", async () => {
  const at = await site();
  await ok(at.apply([service("web")]));
  const { uid } = (await at.get(service("web"))).metadata;
  const result = await at.apply([service("web", { ports: [] })], {}, { replace: [`Service/${at.ns}/web`] });
  expect(result.outcomes[0].reason).toContain("spec.ports: Required value");
  expect((await at.get(service("web"))).metadata.uid).toBe(uid);
});

test("a conflict names each field and its owner, shows the drift, and yields to force", async () => {
  const at = await site();
  const set = [configMap("c", { a: "1", b: "2" })];
  await ok(at.apply(set));
  await at.patch(set[0], { data: { a: "x" } }, { fieldManager: "alice" });
  await at.patch(set[0], { data: { b: "y", c: "z" } }, { fieldManager: "bob" });
  for (const start of [at.plan, at.apply]) {
    const [outcome] = (await start(set)).outcomes;
    expect(outcome.error).toBeInstanceOf(FieldConflict);
    expect(outcome.reason).toContain('.data.a is managed by "alice"');
    expect(outcome.reason).toContain('.data.b is managed by "bob"');
    expect(outcome.changes).toHaveLength(2);
  }
  await ok(at.apply(set, { forceConflicts: true }));
  expect((await at.get(set[0])).data).toEqual({ a: "1", b: "2", c: "z" });
});

describe("an object last applied client-side", () => {
  const adopt = { inventoryPolicy: "adopt" };

  test.each(["kubectl-client-side-apply", "kubectl", "our-pipeline"])(
    "upgrades from %s, and loses what was dropped",
    async (manager) => {
      const at = await site();
      await at.kubectl(["apply", "-f-", `--field-manager=${manager}`], configMap("c", { a: "1", b: "2" }));
      const set = [configMap("c", { a: "changed" })];
      const plan = await ok(at.plan(set, adopt));
      expect(plan.outcomes[0].changes).toContainEqual({ path: ["data", "b"], before: "2" });
      expect((await ok(at.apply(set, adopt))).outcomes[0].changes).toEqual(plan.outcomes[0].changes);
      const live = await at.get(set[0]);
      expect(live.data).toEqual({ a: "changed" });
      expect(live.metadata.annotations).not.toHaveProperty([LAST_APPLIED]);
      expect(live.metadata.managedFields.map(({ manager }) => manager)).toEqual(["tasks"]);
    },
  );

  test("never has the server copy a Secret into its annotation, as it would for the manager kubectl", async () => {
    const at = await site();
    await at.kubectl(["apply", "-f-"], secretOf("s", { k: "old" }));
    await at.kubectl(["apply", "--server-side", "-f-"], secretOf("s", { k: "old" }));
    await ok(at.apply([secretOf("s", { k: "canary" })], { ...adopt, fieldManager: "kubectl", forceConflicts: true }));
    expect(Object.keys((await at.get(secretOf("s"))).metadata.annotations)).toEqual([OWNER]);
  });

  test("keeps a hand edit as a conflict", async () => {
    const at = await site();
    await at.kubectl(["apply", "-f-"], configMap("c", { a: "1", b: "2" }));
    await at.patch(configMap("c"), { data: { b: "by hand" } });
    const { reason } = (await at.apply([configMap("c", { a: "3", b: "2" })], adopt)).outcomes[0];
    expect(reason).toMatch(/^conflict: \.data\.b is managed by "other"\. /);
    expect((await at.get(configMap("c"))).data).toEqual({ a: "1", b: "by hand" });
  });

  test("upgrades from our own client-side mode with no change to a Job, a Service or a Deployment", async () => {
    const at = await site();
    const set = [job("j"), service("s"), deployment("d", {}, { resources: { limits: { cpu: 0.5 } } })];
    const specs = () => Promise.all(set.map(async (each) => (await at.get(each)).spec));
    await ok(at.apply(set, { serverSide: false }));
    const before = await specs();
    expect((await ok(at.apply(set))).summary.updated).toBe(3);
    expect(await specs()).toEqual(before);
    expect((await ok(at.plan(set))).changed).toBe(false);
  });
});

test("an APIService falls back to client-side after a stream error", async () => {
  const at = await site();
  const relay = await at.relay(({ url, method, body }) => {
    const isApply =
      method === "PATCH" &&
      url.includes("/apiservices/") &&
      body.includes('"kind":"APIService"') &&
      !body.includes(LAST_APPLIED);
    return isApply && { code: 500, message: "stream error: stream ID 7; INTERNAL_ERROR" };
  });
  const spec = { group: "local.example.com", version: "v1", groupPriorityMinimum: 100 };
  const api = (versionPriority) =>
    object("apiregistration.k8s.io/v1", "APIService", "v1.local.example.com", { spec: { ...spec, versionPriority } });
  for (const priority of [1, 2]) {
    await ok(at.apply([api(priority)], { kubeconfig: relay.kubeconfig }));
    expect((await at.get(api())).metadata.annotations[LAST_APPLIED]).toContain(`"versionPriority":${priority}`);
  }
  await ok(at.destroy());
});

test("a custom resource waits for its CRD, keeps a 64-bit integer, and follows a change of schema", async () => {
  const at = await site();
  const schema = (properties) => ({ type: "object", properties: { spec: { type: "object", properties } } });
  const count = { type: "integer" };
  const first = [widget("a.example.com", "w", { count: 9007199254740993n }), crd("a.example.com", schema({ count }))];
  const plan = await ok(at.plan(first, { serverValidation: true }));
  expect(plan.warnings.map(({ message }) => message)).toEqual([expect.stringContaining("unverified")]);
  await ok(at.apply(first));
  expect((await at.get(first[0])).spec.count).toBe(9007199254740993n);

  const second = [
    widget("a.example.com", "w", { count: 9007199254740995n, more: 1 }),
    crd("a.example.com", schema({ count, more: count })),
  ];
  for (const start of [at.plan, at.apply]) {
    const { changes } = outcomeOf(await ok(start(second)), "Widget.a.example.com/w");
    expect(changes).toContainEqual({ path: ["spec", "count"], before: 9007199254740993n, after: 9007199254740995n });
  }
});

test("scalars and a 300 KB ConfigMap arrive as kubectl would send them, without file notes", async () => {
  const at = await site();
  const yaml = `
apiVersion: v1
kind: Pod
metadata: {name: p, resourceVersion: "7", uid: old, annotations: {config.kubernetes.io/path: p.yaml, internal.config.kubernetes.io/index: "0"}}
spec: {enableServiceLinks: no, containers: [{name: a, image: a}], volumes: [{name: v, secret: {secretName: s, defaultMode: 0644}}]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: local, annotations: {config.kubernetes.io/local-config: "false"}}}`;
  const result = await ok(at.apply([manifestsFrom(yaml), KubeObject(configMap("big", { a: "x".repeat(300_000) }))]));
  expect(statuses(result)).toEqual({ "Pod/p": "created", "ConfigMap/big": "created" });
  const { spec, metadata } = await at.get(pod("p"));
  expect([spec.enableServiceLinks, spec.volumes[0].secret.defaultMode]).toEqual([false, 420]);
  expect(Object.keys(metadata.annotations)).toEqual([OWNER]);
});

test("one object's failure, an unknown kind included, stops only what depends on it", async () => {
  const at = await site();
  const dependent = annotated(configMap("after"), { [DEPENDS_ON]: `/namespaces/${at.ns}/Service/bad` });
  const result = await at.apply([
    widget("no.example.com", "w"),
    service("bad", { ports: [] }),
    dependent,
    configMap("fine"),
  ]);
  expect(statuses(result)).toEqual({
    "Widget.no.example.com/w": "failed",
    "Service/bad": "failed",
    "ConfigMap/after": "blocked",
    "ConfigMap/fine": "created",
  });
});

test("the server validates creations on request, and a new Namespace's objects are called unverified", async () => {
  const at = await site();
  const set = [service("bad", { ports: [] }), namespace("later"), withMeta(deployment("web"), { namespace: "later" })];
  await ok(at.plan(set));
  const result = await at.plan(set, { serverValidation: true });
  expect(statuses(result)).toEqual({
    "Service/bad": "failed",
    "Namespace/later": "created",
    "Deployment/later/web": "created",
  });
  expect(result.warnings).toMatchObject([
    { key: "Deployment/later/web", message: expect.stringContaining("unverified") },
  ]);
  expect(await at.get(namespace("later"))).toBeUndefined();
});

describe("invalid input", () => {
  const needing = (name, other, ns) =>
    annotated(configMap(name), { [DEPENDS_ON]: `/namespaces/${ns}/ConfigMap/${other}` });

  test.each([
    [() => [configMap("fine")], /ConfigMap\/site-\d+\/fine \(stdin:3\): declared twice, first at stdin:1/],
    [() => [configMap("")], /stdin:3: metadata.name is missing/],
    [(ns) => [needing("a", "b", ns), needing("b", "a", ns)], /dependency cycle/],
    [(ns) => [needing("a", "elsewhere", ns)], /elsewhere, which is neither declared nor in the inventory/],
    [() => [annotated(configMap("a"), { [DEPENDS_ON]: "ConfigMap/a" })], /is neither group\/Kind\/name/],
    [() => [annotated(configMap("a"), { [MUTATION]: "- sourcePath: $.a" })], /each entry needs targetPath/],
    [
      () => [annotated(configMap("a"), { "kubectl.kubernetes.io/presence": "PreventDelete" })],
      /must be EnsureDoesNotExist/,
    ],
    [() => [object("v1", "Secret", "s", { data: { k: "plain text" } })], /\(stdin:3\): data\["k"\] is not base64/],
    [() => [configMap("app-inventory")], /has the name of the inventory/],
  ])("stops the run before its first write: %#", async (more, message) => {
    const at = await site();
    expect(errorsOf(await at.apply([configMap("fine"), ...more(at.ns)]))).toMatch(message);
    expect([await at.inventory(), await at.get(configMap("fine"))]).toEqual([undefined, undefined]);
  });

  test("is skipped on request, and neither it nor what may be it is pruned", async () => {
    const at = await site();
    await ok(at.apply([configMap("a"), configMap("was-named")]));
    const set = [
      configMap("fine"),
      configMap(""),
      needing("a", "b", at.ns),
      needing("b", "a", at.ns),
      needing("c", "x", at.ns),
    ];
    const { "ConfigMap/fine": fine, ...rest } = statuses(await ok(at.apply(set, { skipInvalid: true })));
    expect([fine, Object.values(rest)]).toEqual(["created", Array(4).fill("skipped")]);
    expect(await at.listed()).toEqual(["a", "fine", "was-named"].map((name) => `${at.ns}_${name}__ConfigMap`));
  });

  test("includes a misspelt option", async () => {
    const at = await site();
    expect(errorsOf(await at.apply([configMap("a")], { contxt: "staging" }))).toContain('unknown option "contxt"');
  });
});

test("filters skip or fail with their own error, and mutators change what is applied", async () => {
  const at = await site();
  const refusal = new RangeError("not on a Friday");
  const filter = ({ id }) => {
    if (id.name === "skipped") throw new Skip("not wanted here");
    if (id.name === "refused") throw refusal;
  };
  const mutator = (each) => void Object.assign(each.data, { added: "yes" });
  const dependent = annotated(configMap("dependent"), { [DEPENDS_ON]: `/namespaces/${at.ns}/ConfigMap/skipped` });
  const result = await at.apply([...["skipped", "refused", "kept"].map((name) => configMap(name)), dependent], {
    filters: [filter],
    mutators: [mutator],
  });
  expect(Object.values(statuses(result)).sort()).toEqual(["created", "failed", "skipped", "skipped"]);
  expect(outcomeOf(result, "ConfigMap/refused").error).toBe(refusal);
  expect((await at.get(configMap("kept"))).data).toEqual({ a: "1", added: "yes" });
  const renaming = await at.apply([configMap("kept")], { mutators: [(each) => withMeta(each, { name: "other" })] });
  expect(outcomeOf(renaming, "ConfigMap/kept").reason).toContain("a mutator changed");
});

test("mutation: ignore creates and never updates", async () => {
  const at = await site();
  const set = [annotated(deployment("web", { replicas: 1 }), { "client.lifecycle.config.k8s.io/mutation": "ignore" })];
  await ok(at.apply(set));
  await at.patch(set[0], { spec: { replicas: 4 } });
  expect((await ok(at.apply(set))).changed).toBe(false);
  expect((await at.get(set[0])).spec.replicas).toBe(4);
});

test("apply-time mutation fills in tokens and typed values, and keeps a Secret's value secret", async () => {
  const at = await site();
  const from = (kind, sourcePath, targetPath, token) => ({
    sourceRef: { kind, name: "db" },
    sourcePath,
    targetPath,
    token,
  });
  const mutations = [
    from("Service", "$.spec.clusterIP", "$.spec.containers[?(@.name=='app')].args[0]", "$IP"),
    from("Service", "$.spec.ports[0].port", "$.spec.containers[0].ports[0].containerPort"),
    from("Secret", "$.data.my-key", "$.spec.containers[0].args[1]"),
  ];
  const containers = [{ name: "app", image: "a", args: ["$IP and $IP", ""], ports: [{ containerPort: 1 }] }];
  const set = [
    annotated(pod("p", { containers }), { [MUTATION]: JSON.stringify(mutations) }),
    service("db"),
    secretOf("db", { "my-key": "canary" }),
  ];
  expect((await ok(at.plan(set))).summary.created).toBe(3);
  expect(JSON.stringify(await eventsOf(at.apply(set, { fullDiff: true })))).not.toContain(btoa("canary"));
  const { clusterIP } = (await at.get(service("db"))).spec;
  expect((await at.get(pod("p"))).spec.containers[0]).toMatchObject({
    args: [`${clusterIP} and ${clusterIP}`, btoa("canary")],
    ports: [{ containerPort: 80 }],
  });
  expect((await ok(at.plan(set))).changed).toBe(false);
});

test("KubeObject takes references and secrets, and gives outputs", async () => {
  const at = await site();
  const tasks = (name, password) => {
    const db = KubeObject(service(name), { outputs: { ip: "spec.clusterIP" } });
    const data = { host: text`${db.out.name}.${db.out.namespace}`, ip: db.out.ip, password: secret(password) };
    return [db, KubeObject(configMap("c", data))];
  };
  const first = tasks("db", "canary-one");
  await ok(at.plan(first));
  const { ip, uid } = (await ok(at.apply(first))).outputs(first[0]);
  expect(await at.get(service("db"))).toMatchObject({ metadata: { uid }, spec: { clusterIP: ip } });
  expect((await at.get(configMap("c"))).data).toEqual({ host: `db.${at.ns}`, ip, password: "canary-one" });
  expect((await ok(at.plan(first))).changed).toBe(false);

  const { changes } = outcomeOf(await ok(at.plan(tasks("db2", "canary-two"))), "ConfigMap/c");
  expect(isUnknown(changes.find(({ path }) => path[1] === "ip").after)).toBe(true);
  expect(JSON.stringify([changes, await eventsOf(at.apply(tasks("db2", "canary-two")))])).not.toContain("canary");
  expect(() => KubeObject(configMap(first[0].out.name))).toThrow("name is needed before the run starts");
});

test("a read-only lifecycle compares an object that is not ours, and never lists it", async () => {
  const at = await site();
  await at.create(configMap("shared", { a: "1", b: "2" }));
  const check = (a) => at.apply([KubeObject(configMap("shared", { a }), { lifecycle: "ExistsAndValidates" })]);
  await ok(check("1"));
  expect((await check("2")).outcomes[0].reason).toContain("differs in data.a");
  expect(await at.listed()).toEqual([]);
});

test("a Role on the applied kinds and ConfigMaps is enough, and only RBAC denies access", async () => {
  const at = await site();
  const grant = async (user, verbs) => {
    await at.kubectl(["create", "role", user, `--verb=${verbs}`, "--resource=configmaps,deployments,pods"]);
    await at.kubectl(["create", "rolebinding", user, `--role=${user}`, `--user=${user}`]);
    return { kubeconfig: await at.plane.kubeconfigFor({ user }) };
  };
  const [writer, reader] = [await grant("writer", "get,create,patch,delete"), await grant("reader", "get,list")];
  const set = (image, count) => Array.from({ length: count }, (_, index) => deployment(`d${index}`, {}, { image }));
  await ok(at.apply(set("app:1", 7), writer));
  for (const user of [reader, writer])
    expect((await ok(at.plan(set("app:2", 6), user))).summary).toMatchObject({ updated: 6, deleted: 1 });
  expect((await ok(at.apply(set("app:2", 6), writer))).summary).toMatchObject({ updated: 6, deleted: 1 });

  const result = await at.apply([service("s"), pod("p", { priorityClassName: "none" })], writer);
  expect(outcomeOf(result, "Service/s").error).toBeInstanceOf(AccessDenied);
  expect(outcomeOf(result, "Pod/p").error).toMatchObject({ name: "ApiError", statusCode: 403 });
  expect((await ok(at.apply(set("app:2", 6), writer))).changed).toBe(false);
});
