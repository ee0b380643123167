import { afterAll, beforeAll, expect, test } from "vitest";
import { foldStringData, forgivableFields, LAST_APPLIED, upgradePatch } from "../../src/merge/index.ts";
import { startCluster } from "./cluster.ts";

let cluster: Awaited<ReturnType<typeof startCluster>>;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.plane.stop());

const object = (apiVersion, kind, name, fields) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: "default" },
  ...fields,
});
const configMap = (name, data) => object("v1", "ConfigMap", name, { data });
const serverSide = (body, force) =>
  cluster.patch(body, `fieldManager=tasks&force=${force}`, { contentType: "application/apply-patch+yaml", body });

/** Applies server-side with the upgrade. Gives the result, or else the conflicts that stand. */
async function upgrade(manifest) {
  const forgivable = forgivableFields(await cluster.get(manifest));
  let reply = await serverSide(manifest, false);
  const conflicts = reply.code === 409 ? reply.body.details.causes.map((cause) => cause.field) : [];
  const standing = conflicts.filter((field) => !forgivable.has(field));
  if (standing.length > 0) return { standing };
  if (conflicts.length > 0) reply = await serverSide(manifest, true);
  expect((await cluster.patch(manifest, "", upgradePatch(reply.body, "tasks"))).code).toBe(200);
  return { conflicts, live: (await serverSide(manifest, false)).body };
}

test.each(["kubectl-client-side-apply", "kubectl", "tasks"])(
  "what %s applied is changed and dropped",
  async (manager) => {
    await cluster.kubectlApply([configMap(manager, { "a.b": "1", dropped: "1" })], `--field-manager=${manager}`);
    await cluster.edit(configMap(manager), "someone", { data: { foreign: "1" } });
    const { conflicts, live } = await upgrade(configMap(manager, { "a.b": "2" }));
    expect(conflicts).toEqual([".data.a.b"]);
    expect(live.data).toEqual({ "a.b": "2", foreign: "1" });
    expect(live.metadata.annotations?.[LAST_APPLIED]).toBeUndefined();
    expect(live.metadata.managedFields.map((entry) => `${entry.manager} ${entry.operation}`)).toEqual([
      "tasks Apply",
      "someone Update",
    ]);
    expect(upgradePatch(live, "tasks")).toBeUndefined();
  },
);

test.each(["kubectl-edit", "kubectl"])("a hand edit by %s stays a conflict", async (editor) => {
  const name = `edited-${editor}`;
  await cluster.kubectlApply([configMap(name, { a: "1", b: "1" })], "--field-manager=kubectl");
  await cluster.edit(configMap(name), editor, { data: { b: "1.0", c: "1" } });
  expect((await upgrade(configMap(name, { a: "2", b: "2", c: "2" }))).standing).toEqual([".data.b", ".data.c"]);
});

const deployment = (name, { image = "a", cpu = 0.5, portName = "a", field = "metadata.name" }) => {
  const container = {
    name: "web",
    image,
    args: [image],
    ports: [{ containerPort: 80, name: portName }],
    env: [{ name: "POD", valueFrom: { fieldRef: { fieldPath: field } } }],
    resources: { requests: { cpu, memory: "1024Mi" } },
  };
  const template = { metadata: { labels: { app: "a" } }, spec: { containers: [container] } };
  return object("apps/v1", "Deployment", name, {
    spec: { replicas: 1, selector: { matchLabels: { app: "a" } }, template },
  });
};

test("list items, defaulted keys and respelt quantities are not taken for hand edits", async () => {
  await cluster.kubectlApply([deployment("web", {})]);
  const { conflicts, live } = await upgrade(
    deployment("web", { image: "b", cpu: 2, portName: "b", field: "metadata.uid" }),
  );
  expect(conflicts.map((field) => field.replace('.spec.template.spec.containers[name="web"]', "")).sort()).toEqual([
    ".args",
    '.env[name="POD"].valueFrom.fieldRef',
    ".image",
    '.ports[containerPort=80,protocol="TCP"].name',
    ".resources.requests.cpu",
    ".resources.requests.memory",
  ]);
  expect(live.spec.template.spec.containers[0]).toMatchObject({ image: "b", resources: { requests: { cpu: "2" } } });
});

test("scaling and a changed quantity stay conflicts", async () => {
  const manifest = deployment("scaled", {});
  await cluster.kubectlApply([manifest], "--field-manager=kubectl");
  await cluster.plane.kubectl(["scale", "deployment/scaled", "--replicas=3"]);
  await cluster.plane.kubectl([
    "set",
    "resources",
    "deployment/scaled",
    "--requests=cpu=501m",
    "--field-manager=kubectl",
  ]);
  expect((await upgrade(manifest)).standing.sort()).toEqual([
    ".spec.replicas",
    '.spec.template.spec.containers[name="web"].resources.requests.cpu',
  ]);
});

test.each(["kubectl", "tasks"])("a Secret applied by %s upgrades, but not past a hand edit", async (tool) => {
  const secret = (stringData) => object("v1", "Secret", tool, { stringData });
  const first = secret({ a: "1", b: "1", dropped: "1" });
  await (tool === "kubectl" ? cluster.kubectlApply([first]) : cluster.apply(first));
  await cluster.edit(first, "someone", { data: { b: btoa("edited") } });
  expect((await upgrade(foldStringData(secret({ a: "2", b: "2" })))).standing).toEqual([".data.b"]);
  const { live } = await upgrade(foldStringData(secret({ a: "2" })));
  expect(live.data).toMatchObject({ a: btoa("2"), b: btoa("edited") });
  expect(Object.keys(live.data)).toEqual(["a", "b"]);
  expect(live.metadata.annotations).toBeUndefined();
});

test("the handover works before any server-side apply, and is refused once the object has changed", async () => {
  const manifest = configMap("early", { a: "1" });
  const { body: stale } = await cluster.apply(configMap("early", { a: "1", b: "1" }), "old");
  const { body: fresh } = await cluster.edit(manifest, "someone", { data: { c: "1" } });
  expect((await cluster.patch(manifest, "", upgradePatch(stale, "tasks"))).code).toBe(409);
  await cluster.patch(manifest, "", upgradePatch(fresh, "tasks"));
  expect((await serverSide(manifest, false)).body.data).toEqual({ a: "1", c: "1" });
});
