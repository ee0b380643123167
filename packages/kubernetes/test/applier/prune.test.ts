import { Skip } from "@taskwright/core";
import { describe, expect, test } from "vitest";
import { PolicyRefusal, ReconcileTimeout } from "../../src/index.ts";
import {
  annotated,
  claim,
  configMap,
  crd,
  DEPENDS_ON,
  deployment,
  namespace,
  OWNER,
  object,
  ok,
  outcomeOf,
  PRESENCE,
  statuses,
  useCluster,
  widget,
  withMeta,
} from "./support.ts";

const site = useCluster();
const base = configMap("base");
const inside = (ns, each) => withMeta(each, { namespace: ns });
const needing = (at, name, other) =>
  annotated(configMap(name), { [DEPENDS_ON]: `/namespaces/${at.ns}/ConfigMap/${other}` });
const reasons = (result) =>
  Object.fromEntries(result.outcomes.map(({ key, status, reason }) => [key, [status, reason]]));

/** Runs a dry run and then the live one, which must end alike. */
async function both(at, input, options, operation = "apply") {
  const plan = await (operation === "apply" ? at.plan : at.planDestroy)(input, options);
  const result = await at[operation](input, options);
  expect(reasons(result)).toEqual(reasons(plan));
  return result;
}

const deletionOrder = (result) =>
  result.outcomes.filter(({ status }) => status === "deleted").map(({ key }) => key.split("/").at(-1));

describe.concurrent("a prune", () => {
  test("deletes only what its own inventory lists, dependents first, and forgets what is gone", async () => {
    const at = await site();
    await ok(at.apply([configMap("theirs")], { inventory: "other" }));
    await ok(at.apply([base, needing(at, "a", "b"), needing(at, "b", "c"), configMap("c"), configMap("gone")]));
    await at.remove(configMap("gone"));
    expect(deletionOrder(await ok(both(at, [base])))).toEqual(["a", "b", "c"]);
    expect(await at.listed()).toEqual([`${at.ns}_base__ConfigMap`]);
    expect(await at.get(configMap("theirs"))).toBeDefined();
  });

  test("keeps the owner of a declared object, which the garbage collector would take along", async () => {
    const at = await site();
    await ok(at.apply([base, configMap("parent")]));
    const { uid } = (await at.get(configMap("parent"))).metadata;
    const ownerReferences = [{ apiVersion: "v1", kind: "ConfigMap", name: "parent", uid }];
    await at.kubectl(["patch", "configmap", "base", "-p", JSON.stringify({ metadata: { ownerReferences } })]);
    expect(outcomeOf(await ok(both(at, [base])), "ConfigMap/parent").reason).toContain("which is still declared");
    expect(await at.get(configMap("parent"))).toBeDefined();
  });

  test("keeps a StatefulSet whose claims would go with it, unless volumes may be pruned", async () => {
    const at = await site();
    const spec = {
      ...deployment("db").spec,
      persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" },
      volumeClaimTemplates: [claim("data")],
    };
    await ok(at.apply([base, object("apps/v1", "StatefulSet", "db", { spec })]));
    expect(outcomeOf(await ok(both(at, [base])), "StatefulSet/db").reason).toContain("its claims would go with it");
    expect(deletionOrder(await ok(both(at, [base], { pruneVolumes: true })))).toEqual(["db"]);
  });

  test("skips both a dropped dependency and what depends on it", async () => {
    const at = await site();
    await ok(at.apply([needing(at, "a", "b"), configMap("b")]));
    expect(statuses(await ok(both(at, [needing(at, "a", "b")])))).toEqual({
      "ConfigMap/a": "skipped",
      "ConfigMap/b": "skipped",
    });
    expect(await at.listed()).toHaveLength(2);
  });

  test("releases what is marked keep or detach, and keeps PreventDeletion listed through a destroy", async () => {
    const at = await site();
    const kept = [
      annotated(configMap("keep"), { "cli-utils.sigs.k8s.io/on-remove": "keep" }),
      annotated(configMap("detach"), { "client.lifecycle.config.k8s.io/deletion": "detach" }),
      annotated(configMap("prevent"), { [PRESENCE]: "PreventDeletion" }),
    ];
    await ok(at.apply([base, ...kept]));
    expect((await ok(both(at, [base]))).summary.skipped).toBe(3);
    await ok(both(at, [], {}, "destroy"));
    const owners = await Promise.all(kept.map(async (each) => (await at.get(each)).metadata.annotations[OWNER]));
    expect(owners).toEqual([undefined, undefined, `${at.ns}.app-inventory`]);
    expect(await at.listed()).toEqual([`${at.ns}_prevent__ConfigMap`]);
  });

  test("is not needed for EnsureDoesNotExist, which deletes only what is ours", async () => {
    const at = await site();
    await at.create(configMap("theirs"));
    await ok(at.apply([configMap("ours")]));
    const set = ["ours", "theirs", "never"].map((name) =>
      annotated(configMap(name), { [PRESENCE]: "EnsureDoesNotExist" }),
    );
    const result = await ok(at.apply(set, { inventoryPolicy: "adopt" }, { deletionMode: "immediate" }));
    expect(statuses(result)).toEqual({ "ConfigMap/ours": "deleted" });
    expect((await Promise.all(set.map((each) => at.get(each)))).map(Boolean)).toEqual([false, true, false]);
  });

  test("spares an object that changes owner, or is replaced, between the read and the delete", async () => {
    const at = await site();
    await ok(at.apply([base, configMap("handed"), configMap("replaced")]));
    const raced = new Set();
    async function filter({ action, id }) {
      if (action !== "delete" || raced.has(id.name)) return;
      raced.add(id.name);
      if (id.name === "handed")
        await at.patch(configMap(id.name), { metadata: { annotations: { [OWNER]: "theirs" } } });
      else await at.remove(configMap(id.name)).then(() => at.create(configMap(id.name)));
    }
    const result = await at.apply([base], { filters: [filter], inventoryPolicy: "adopt" });
    expect(outcomeOf(result, "ConfigMap/handed").error).toBeInstanceOf(PolicyRefusal);
    expect(outcomeOf(result, "ConfigMap/replaced").status).toBe("skipped");
    expect([await at.get(configMap("handed")), await at.get(configMap("replaced"))]).not.toContain(undefined);
  });

  test("keeps an object that has moved to another API group, with one entry", async () => {
    const at = await site();
    const about = { kind: "ConfigMap", namespace: at.ns, name: "base" };
    const common = {
      eventTime: "2020-01-01T00:00:00.000000Z",
      reportingInstance: "i",
      action: "a",
      reason: "r",
      type: "Normal",
    };
    const before = object("v1", "Event", "e", {
      ...common,
      involvedObject: about,
      reportingComponent: "example.com/c",
    });
    const after = object("events.k8s.io/v1", "Event", "e", {
      ...common,
      regarding: about,
      reportingController: "example.com/c",
    });
    await ok(at.apply([before]));
    const { uid } = (await at.get(before)).metadata;
    await ok(both(at, [after]));
    expect([(await at.get(after)).metadata.uid, await at.listed()]).toEqual([uid, [`${at.ns}_e_events.k8s.io_Event`]]);
  });

  test("keeps volumes, and a Namespace that holds one, unless asked", async () => {
    const at = await site();
    const spec = { capacity: { storage: "1Gi" }, accessModes: ["ReadWriteOnce"], hostPath: { path: "/x" } };
    const volumes = [inside("data", claim("c")), object("v1", "PersistentVolume", "v", { spec })];
    await ok(at.apply([base, namespace("data"), ...volumes]));
    expect((await ok(both(at, [base]))).summary).toMatchObject({ skipped: 3, deleted: 0 });
    expect(await at.listed()).toHaveLength(4);
    // The controller that lifts the protection finalizers does not run here.
    for (const each of volumes) await at.patch(each, { metadata: { finalizers: null } });
    expect((await ok(both(at, [base], { pruneVolumes: true }))).summary.deleted).toBe(3);
  });

  test("keeps a Namespace that is in use or holds objects of others, but not for children of ours", async () => {
    const at = await site();
    const web = inside("team", deployment("web"));
    await ok(at.apply([base, namespace("team"), web]));
    expect(outcomeOf(await ok(both(at, [base, web])), "Namespace/team").reason).toBe(
      "still needed by Deployment/team/web",
    );

    const childOf = ({ apiVersion, kind, metadata: { name, uid } }, childName) =>
      at.create(
        withMeta(configMap(childName), { namespace: "team", ownerReferences: [{ apiVersion, kind, name, uid }] }),
      );
    await childOf(await childOf(await at.get(web), "child"), "grandchild");
    await at.create(inside("team", configMap("kube-root-ca.crt")));
    const theirs = await at.create(
      withMeta(configMap("theirs"), {
        namespace: "team",
        ownerReferences: [{ apiVersion: "no.example.com/v1", kind: "Unknown", name: "u", uid: "u" }],
      }),
    );
    expect(outcomeOf(await ok(both(at, [base])), "Namespace/team").reason).toMatch(
      /not ours to delete: ConfigMap\/team\/theirs$/,
    );
    await at.remove(theirs);
    await ok(both(at, [base]));
    expect(await at.get(namespace("team"))).toBeUndefined();
  });

  test("keeps a CRD that has objects of others", async () => {
    const at = await site();
    await ok(at.apply([base, crd("b.example.com"), widget("b.example.com", "ours")]));
    const theirs = await at.create(widget("b.example.com", "theirs"));
    const key = "CustomResourceDefinition/widgets.b.example.com";
    expect(statuses(await ok(both(at, [base])))).toMatchObject({
      "Widget.b.example.com/ours": "deleted",
      [key]: "skipped",
    });
    await at.remove(theirs);
    expect(statuses(await ok(both(at, [base])))[key]).toBe("deleted");
  });
});

describe.concurrent("a destroy", () => {
  test("deletes a CRD whose objects are children of ours, whichever goes first", async () => {
    const at = await site();
    await ok(at.apply([crd("d.example.com"), base, needing(at, "a", "base")]));
    const { uid } = (await at.get(base)).metadata;
    const ownerReferences = [{ apiVersion: "v1", kind: "ConfigMap", name: "base", uid }];
    await at.create(withMeta(widget("d.example.com", "child"), { ownerReferences }));
    const slow = ({ id }) => new Promise((resolve) => setTimeout(resolve, id.name === "a" ? 300 : 0));
    expect((await ok(both(at, [], { filters: [slow] }, "destroy"))).summary.deleted).toBe(3);
  });

  test("that times out on a finalizer keeps the inventory and its Namespace, and a later one completes", async () => {
    const at = await site({ create: false });
    const held = withMeta(configMap("held"), { finalizers: ["example.com/hold"] });
    await ok(at.apply([namespace(at.ns), base, held]));
    const result = await at.destroy([], { deleteTimeout: 300 });
    expect(outcomeOf(result, "ConfigMap/held").error).toBeInstanceOf(ReconcileTimeout);
    expect(outcomeOf(result, "ConfigMap/held").reason).toContain("example.com/hold");
    expect(await at.listed()).toEqual([`_${at.ns}__Namespace`, `${at.ns}_held__ConfigMap`]);
    await at.patch(held, { metadata: { finalizers: null } });
    await ok(both(at, [], {}, "destroy"));
    expect(await at.get(namespace(at.ns))).toBeUndefined();
  });

  test("keeps the inventory for what a filter skips, and can orphan children", async () => {
    const at = await site();
    await ok(at.apply([base, configMap("parent")]));
    const { uid } = (await at.get(configMap("parent"))).metadata;
    const child = await at.create(
      withMeta(configMap("child"), { ownerReferences: [{ apiVersion: "v1", kind: "ConfigMap", name: "parent", uid }] }),
    );
    const relay = await at.relay();
    const filter = ({ id }) => (id.name === "base" ? Promise.reject(new Skip("no")) : undefined);
    await ok(both(at, [], { filters: [filter], propagationPolicy: "Orphan", kubeconfig: relay.kubeconfig }, "destroy"));
    expect(await at.listed()).toEqual([`${at.ns}_base__ConfigMap`]);
    expect(await at.get(child)).toBeDefined();
    const deletes = relay.requests.filter(({ method }) => method === "DELETE").map(({ body }) => JSON.parse(body));
    expect(deletes).toMatchObject([{ preconditions: { uid }, propagationPolicy: "Orphan" }]);
  });
});

test("a dead APIService blocks nothing, and its group's entries stay", async () => {
  const at = await site();
  const spec = {
    group: "dead.example.com",
    version: "v1",
    groupPriorityMinimum: 1,
    versionPriority: 1,
    insecureSkipTLSVerify: true,
    service: { namespace: at.ns, name: "none" },
  };
  const dead = await at.create(object("apiregistration.k8s.io/v1", "APIService", "v1.dead.example.com", { spec }));
  await expect.poll(async () => (await at.client.discovery.refresh()).unavailable).toContain("dead.example.com/v1");
  await ok(at.apply([base]));
  const entry = `${at.ns}_w_dead.example.com_Widget`;
  await at.patch(configMap("app-inventory"), { data: { [entry]: "" } });
  expect(statuses(await ok(both(at, [configMap("next")])))).toEqual({
    "ConfigMap/next": "created",
    "ConfigMap/base": "deleted",
    "Widget.dead.example.com/w": "skipped",
  });
  expect(await at.listed()).toContain(entry);
  await at.remove(dead);
});

test("a dead webhook in the set locks out neither the set, nor the next run, nor a destroy", async () => {
  const at = await site();
  const webhook = {
    name: "dead.example.com",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    clientConfig: { service: { namespace: at.ns, name: "none" } },
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": at.ns } },
    rules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["configmaps", "widgets"] }],
  };
  const guard = object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "guard", {
    webhooks: [webhook],
  });
  const set = [guard, needing(at, "a", "base"), base, widget("c.example.com", "w"), crd("c.example.com")];
  expect((await ok(at.apply(set, {}, { concurrency: 2 }))).summary.created).toBe(5);
  await expect
    .poll(() => at.create(configMap("probe"), { dryRun: true }).catch(String))
    .toContain("failed calling webhook");
  expect((await ok(at.apply(set))).summary.unchanged).toBe(5);
  expect(deletionOrder(await ok(at.destroy()))[0]).toBe("guard");
  expect(await at.inventory()).toBeUndefined();
});
