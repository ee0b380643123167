import { describe, expect, test } from "vitest";
import {
  annotated,
  claim,
  configMap,
  crd,
  deployment,
  errorsOf,
  eventsOf,
  namespace,
  object,
  ok,
  outcomeOf,
  secretOf,
  service,
  useCluster,
  withMeta,
} from "./support.ts";

const site = useCluster();
const RBAC = "rbac.authorization.k8s.io/v1";
const paths = (result) => result.outcomes.flatMap(({ changes = [] }) => changes.map(({ path }) => path.join(".")));
const statefulSet = (name, spec) => ({ ...deployment(name, { serviceName: name, ...spec }), kind: "StatefulSet" });

describe.concurrent("manifests as people have them", () => {
  test("a list that repeats a key is refused with the way out, which works", async () => {
    const at = await site();
    const env = ["1", "2"].map((value) => ({ name: "MODE", value }));
    const input = [deployment("web", {}, { env })];
    const { reason } = outcomeOf(await at.apply(input), "Deployment/web");
    expect(reason).toContain('.containers[name="app"].env has name="MODE" more than once');
    expect(reason).toContain("--server-side=false");
    await ok(at.apply(input, { serverSide: false }));
    expect((await at.get(input[0])).spec.template.spec.containers[0].env).toEqual(env);
  });

  test.each([
    [deployment, "strategy", "Recreate"],
    [statefulSet, "updateStrategy", "OnDelete"],
  ])("a workload can leave its default strategy (%#)", async (workload, field, type) => {
    const at = await site();
    await ok(at.apply([workload("web", {})]));
    const input = [workload("web", { [field]: { type } }, {})];
    expect(paths(await ok(at.plan(input))).sort()).toEqual([`spec.${field}.rollingUpdate`, `spec.${field}.type`]);
    await ok(at.apply(input));
    expect((await at.get(input[0])).spec[field]).toEqual({ type });
    expect((await ok(at.plan(input))).changed).toBe(false);
  });

  test("an upgrade from kubectl can swap a field for one that excludes it", async () => {
    const at = await site();
    await at.kubectl(["apply", "-f", "-"], deployment("web", {}, { env: [{ name: "A", value: "1" }] }));
    const env = [{ name: "A", valueFrom: { secretKeyRef: { name: "s", key: "a" } } }];
    const input = [deployment("web", {}, { env })];
    await ok(at.apply(input, { inventoryPolicy: "adopt" }));
    expect((await at.get(input[0])).spec.template.spec.containers[0].env).toEqual(env);
  });

  test.each([true, false])(
    "taking over an aggregated ClusterRole leaves its rules (serverSide %s)",
    async (serverSide) => {
      const at = await site();
      const labels = { part: at.ns };
      const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }];
      const aggregationRule = { clusterRoleSelectors: [{ matchLabels: labels }] };
      const role = object(RBAC, "ClusterRole", at.ns, { aggregationRule, rules: [] });
      await at.create(withMeta(object(RBAC, "ClusterRole", `${at.ns}-part`, { rules }), { labels }));
      await at.kubectl(["apply", "-f", "-"], role);
      await expect.poll(async () => (await at.get(role)).rules, { timeout: 30_000 }).toEqual(rules);
      expect(paths(await ok(at.plan([role], { inventoryPolicy: "adopt", serverSide })))).not.toContain("rules");
    },
  );

  test("a token goes after its account, and a workload after its configuration", async () => {
    const at = await site();
    const token = annotated(object("v1", "Secret", "token", { type: "kubernetes.io/service-account-token" }), {
      "kubernetes.io/service-account.name": "robot",
    });
    const envFrom = [{ configMapRef: { name: "settings" } }, { secretRef: { name: "login" } }];
    const first = [object("v1", "ServiceAccount", "robot"), configMap("settings"), secretOf("login", { a: "b" })];
    const arrived = [];
    const { kubeconfig } = await at.relay(async ({ isWrite, url }) => {
      const name = isWrite && /\/(\w+)\?/.exec(url)?.[1];
      if (first.some(({ metadata }) => metadata.name === name)) await new Promise((done) => setTimeout(done, 200));
      arrived.push(name);
    });
    await ok(at.apply([token, deployment("web", {}, { envFrom }), ...first], { kubeconfig }));
    const between = (earlier, later) => arrived.slice(arrived.indexOf(earlier), arrived.indexOf(later));
    expect([between("robot", "token")[0], between("settings", "web")[0], between("login", "web")[0]]).toEqual([
      "robot",
      "settings",
      "login",
    ]);
  });

  test("an operator whose conversion webhook is down is destroyed, its objects before its backend", async () => {
    const at = await site();
    const group = `${at.ns}.example.com`;
    const definition = crd(group);
    const [v1] = definition.spec.versions;
    definition.spec.versions.push({ ...v1, name: "v2", storage: false });
    const clientConfig = { service: { namespace: at.ns, name: "operator" } };
    definition.spec.conversion = { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } };
    const input = [service("operator"), definition, object(`${group}/v1`, "Widget", "one")];
    await ok(at.apply(input));
    expect((await ok(at.plan(input))).changed).toBe(false);
    const { kubeconfig, requests } = await at.relay();
    await ok(at.destroy([], { kubeconfig }));
    const deleted = requests.filter(({ method }) => method === "DELETE").map(({ url }) => url.split("/").at(-1));
    expect(deleted[0]).toBe("one");
    expect(await at.get(definition)).toBeUndefined();
  });

  test("a claim is not replaced without pruneVolumes", async () => {
    const at = await site();
    await ok(at.apply([claim("data")]));
    const { uid } = (await at.get(claim("data"))).metadata;
    const changed = claim("data");
    changed.spec.accessModes = ["ReadWriteMany"];
    const result = await at.apply([changed], {}, { replace: [`PersistentVolumeClaim/${at.ns}/data`] });
    expect(result.ok).toBe(false);
    expect(result.outcomes[0].reason).toContain("--prune-volumes");
    const { metadata } = await at.get(changed);
    expect([metadata.uid, metadata.deletionTimestamp]).toEqual([uid, undefined]);
  });

  test("a plan warns of a namespace that neither exists nor is declared", async () => {
    const at = await site();
    const input = ["nowhere", "default", "declared"].map((each) => withMeta(configMap("a"), { namespace: each }));
    const events = await eventsOf(at.plan([...input, namespace("declared")]));
    expect(events.filter(({ type }) => type === "warning").map(({ message }) => message)).toEqual([
      expect.stringContaining("the namespace nowhere does not exist"),
    ]);
  });

  test("a Secret's value that has slipped into its key is not quoted", async () => {
    const at = await site();
    const errors = errorsOf(await at.apply([secretOf("login", { "password:hunter2": null })]));
    expect(errors).toContain("holds a colon");
    expect(errors).not.toContain("hunter2");
  });
});
