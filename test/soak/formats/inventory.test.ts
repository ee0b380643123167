import { expect, test } from "vitest";
import { decode, encode } from "../../../packages/kubernetes/src/inventory/format.ts";
import { annotated, configMap, deployment, exits, OWNER, object, useCluster } from "../../kube/support.ts";
import fixture from "./fixtures/inventory-v1.json" with { type: "json" };

const cluster = useCluster();
const RBAC = "rbac.authorization.k8s.io/v1";
const ours = (each) => annotated(each, { [OWNER]: "shop.inv" });

test("version 1 gives each object its proof, and is written back as it was", () => {
  const contents = decode(fixture);
  expect(Object.fromEntries(contents.proofs)).toEqual({
    "ClusterRole/shop:reader": "11".repeat(16),
    "ConfigMap/shop/settings": "00".repeat(16),
    "Deployment/shop/web": "33".repeat(16),
    "Role/shop/a_b": "44".repeat(16),
  });
  expect(encode(contents)).toEqual({ data: fixture.data, binaryData: fixture.binaryData });
});

test("a run waits out version 1's lock, trusts no stale proof, and prunes all that it lists", async () => {
  const shop = await cluster.space("shop");
  const listed = [deployment("web"), object(RBAC, "ClusterRole", "shop:reader"), object(RBAC, "Role", "a_b")];
  await shop.create(fixture, ...[...listed, configMap("settings"), configMap("unlisted")].map(ours));

  const { stderr } = exits(0, await shop.run("apply", [deployment("web", 2)], "--force-conflicts"));
  expect(stderr).toContain("deploy@builder (pid 4242)");
  expect((await shop.get("deployment/web")).spec.replicas).toBe(2);
  expect(await shop.get("clusterrole/shop:reader", "role/a_b", "configmap/settings")).toBeUndefined();
  expect(await shop.names("configmaps")).toEqual(["inv", "unlisted"]);
  expect(await shop.listed()).toEqual(["shop_web_apps_Deployment"]);
});

const record = (text) => ({ binaryData: { "taskwright.json": btoa(text) } });

test.for([
  ["key", { data: { ...fixture.data, settings: "" } }, "is damaged: its key settings"],
  ["record", record('{"version":1,"objects":[{"group":'), "is damaged: its taskwright.json"],
  ["version", record('{"version":2,"things":[]}'), "has format 2, which needs a newer Taskwright"],
])("an inventory with a bad %s is refused, and nothing changes", async ([namespace, damage, message]) => {
  const space = await cluster.space(namespace);
  const data = { [`${namespace}_settings__ConfigMap`]: "", ...damage.data };
  const metadata = { ...fixture.metadata, namespace, annotations: {} };
  await space.create({ ...fixture, metadata, ...damage, data }, ours(configMap("settings")));
  const before = (await space.get("configmaps")).items;
  for (const command of ["apply", "destroy"])
    expect(exits(1, await space.run(command, [configMap("new")])).stderr).toContain(`${namespace}/inv ${message}`);
  expect((await space.get("configmaps")).items).toEqual(before);
});
