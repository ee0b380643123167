import { run } from "@taskwright/core";
import { kubernetes, manifestsFrom } from "@taskwright/kubernetes";
import { describe, expect, test } from "vitest";
import {
  annotated,
  configMap,
  crd,
  DEPENDS_ON,
  deployment,
  documents,
  eventually,
  exits,
  INVENTORY_ID,
  inventory,
  namespaceNamed,
  OWNER,
  object,
  pod,
  READY,
  told,
  useCluster,
  within,
} from "./support.ts";

const cluster = useCluster();
const { space, tasks } = cluster;
const needing = (base, ...others) => annotated(base, { [DEPENDS_ON]: others.join(", ") });
const podIn = (namespace, name) => `/namespaces/${namespace}/Pod/${name}`;

describe.concurrent("the end-to-end scenarios of cli-utils", () => {
  test("ApplyDestroy", async () => {
    const ns = await space("apply-destroy");
    const applying = ns.json("apply", [deployment("web")], "--reconcile-timeout", "1m30s");
    await ns.setStatus("deployment/web", {
      observedGeneration: 1,
      replicas: 1,
      updatedReplicas: 1,
      readyReplicas: 1,
      availableReplicas: 1,
      conditions: [
        { type: "Available", status: "True" },
        { type: "Progressing", status: "True", reason: "NewReplicaSetAvailable" },
      ],
    });
    const id = { group: "apps", kind: "Deployment", namespace: ns.namespace, name: "web" };
    const one = { count: 1, successful: 1, skipped: 0, failed: 0 };
    const expected = (action) =>
      [
        { type: "group", action, status: "Started" },
        { type: action.toLowerCase(), ...id, status: "Successful" },
        { type: "group", action: "Wait", status: "Started" },
        { type: "wait", ...id, status: "Pending" },
        { type: "wait", ...id, status: "Successful" },
        { type: "group", action, status: "Finished", ...one },
        { type: "group", action: "Wait", status: "Finished", ...one, timeout: 0 },
        { type: "group", action: "Inventory", status: "Started" },
        { type: "group", action: "Inventory", status: "Finished" },
        { type: "summary", action, ...one },
        { type: "summary", action: "Wait", ...one, timeout: 0 },
      ].map((event) => ({ timestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/), ...event }));

    expect(
      exits(0, await applying)
        .events()
        .slice(2),
    ).toEqual(expected("Apply"));
    const stored = await ns.get("configmap", "inv");
    expect(stored.data).toEqual({ "apply-destroy_web_apps_Deployment": "" });
    expect((await ns.get("deployment/web")).metadata.annotations[OWNER]).toBe(stored.metadata.labels[INVENTORY_ID]);

    expect(
      exits(0, await ns.json("destroy"))
        .events()
        .slice(-11),
    ).toEqual(expected("Delete"));
    expect(await ns.names("deployments,configmaps")).toEqual([]);
  });

  test("DryRun", async () => {
    const ns = await space("dry-run", { create: false });
    const objects = [namespaceNamed(ns.namespace), deployment("web")];
    for (const flags of [[], ["--server-side"], ["--server-side=false"]]) {
      const preview = exits(0, await ns.json("preview", objects, ...flags));
      expect(told(preview, "apply", "wait")).toEqual(["apply dry-run Successful", "apply web Successful"]);
    }
    expect(await ns.get("namespace", ns.namespace)).toBeUndefined();

    exits(0, await ns.run("apply", objects));
    const before = await ns.get("deployments,configmaps");
    const preview = exits(0, await ns.json("preview", objects, "--destroy"));
    expect(told(preview, "delete", "wait")).toEqual(["delete web Successful", "delete dry-run Successful"]);
    expect(await ns.get("deployments,configmaps")).toEqual(before);
  });

  test("EmptySet", async () => {
    const ns = await space("empty-set");
    expect(exits(1, await ns.run("apply")).stderr).toContain("--allow-empty");
    expect(await ns.listed()).toBeUndefined();
    exits(0, await ns.run("apply", [], "--allow-empty"));
    expect(await ns.listed()).toEqual([]);
    exits(0, await ns.run("destroy"));
    expect(await ns.listed()).toBeUndefined();
  });

  test("DeletionPrevention", async () => {
    const ns = await space("deletion-prevention");
    const kept = annotated(pod("kept"), { "cli-utils.sigs.k8s.io/on-remove": "keep" });
    const detached = annotated(pod("detached"), { "client.lifecycle.config.k8s.io/deletion": "detach" });
    exits(0, await ns.run("apply", [deployment("web"), kept, detached]));
    exits(0, await ns.run("preview", [deployment("web")]));
    expect(await ns.listed()).toHaveLength(3);

    const result = exits(0, await ns.json("apply", [deployment("web")]));
    expect(told(result, "prune").sort()).toEqual(["prune detached Skipped", "prune kept Skipped"]);
    expect((await ns.get("pods")).items.map(({ metadata }) => metadata.annotations[OWNER])).toEqual([
      undefined,
      undefined,
    ]);
    expect(await ns.listed()).toEqual(["deletion-prevention_web_apps_Deployment"]);
  });

  test("MutationPrevention", async () => {
    const ns = await space("mutation-prevention");
    const web = annotated(deployment("web"), { "client.lifecycle.config.k8s.io/mutation": "ignore" });
    exits(0, await ns.run("apply", [web]));
    await ns.kubectl(["scale", "deployment/web", "--replicas=4"]);
    exits(0, await ns.run("apply", [web], "--force-conflicts"));
    expect((await ns.get("deployment/web")).spec.replicas).toBe(4);
    expect(await ns.listed()).toHaveLength(1);
  });

  test("CustomResource", async () => {
    const ns = await space("custom-resource");
    const applied = exits(0, await ns.json("apply", [object("a.test/v1", "Widget", "one"), crd("a.test")]));
    expect(told(applied, "apply")).toEqual(["apply widgets.a.test Successful", "apply one Successful"]);
    expect(await ns.names("widgets.a.test")).toEqual(["one"]);

    const destroyed = exits(0, await ns.json("destroy"));
    expect(told(destroyed, "delete")).toEqual(["delete one Successful", "delete widgets.a.test Successful"]);
    expect(await ns.get("crd/widgets.a.test")).toBeUndefined();
  });

  test("ContinueOnError", async () => {
    const ns = await space("continue-on-error");
    const bad = crd("b.test");
    bad.spec.versions[0].storage = false;
    const result = exits(1, await ns.json("apply", [bad, pod("fine")]));
    expect(told(result, "apply").sort()).toEqual(["apply fine Successful", "apply widgets.b.test Failed"]);
    expect(result.events().find(({ status }) => status === "Failed").error).toContain("storage version");
    expect(await ns.names("pods")).toEqual(["fine"]);
    expect(await ns.listed()).toHaveLength(2);
  });

  test("ServerSideApply", async () => {
    const ns = await space("server-side");
    const spec = { group: "c.test", version: "v1", groupPriorityMinimum: 100, versionPriority: 100 };
    const service = object("apiregistration.k8s.io/v1", "APIService", "v1.c.test", { spec });
    const flags = ["--server-side", "--force-conflicts", "--field-manager", "test"];
    exits(0, await ns.run("apply", [deployment("web"), service], ...flags));
    const { items } = await ns.get("deployment/web", "apiservice/v1.c.test");
    expect(items).toHaveLength(2);
    for (const { metadata } of items) {
      expect(metadata.managedFields).toContainEqual(expect.objectContaining({ manager: "test", operation: "Apply" }));
      expect(Object.keys(metadata.annotations)).toEqual([OWNER]);
    }
  });

  test("DependsOn", async () => {
    const [ns, other] = await Promise.all([space("depends-on"), space("depends-on-other")]);
    const applying = ns.json("apply", [
      needing(pod("third"), podIn(other.namespace, "second")),
      within(other.namespace, needing(pod("second"), podIn(ns.namespace, "first"))),
      pod("first"),
    ]);
    await eventually(async () => expect(await ns.names("pods")).toEqual(["first"]));
    expect(await other.names("pods")).toEqual([]);
    await ns.setStatus("pod/first", READY);
    await other.setStatus("pod/second", READY);
    const order = ["first", "second", "third"];
    expect(told(exits(0, await applying), "apply")).toEqual(order.map((name) => `apply ${name} Successful`));

    const destroyed = exits(0, await ns.json("destroy"));
    expect(told(destroyed, "delete")).toEqual(order.reverse().map((name) => `delete ${name} Successful`));
    expect([await ns.names("pods"), await other.names("pods")]).toEqual([[], []]);
  });

  test("ApplyTimeMutation", async () => {
    const ns = await space("mutation");
    const from = (sourcePath, token) => ({
      sourceRef: { kind: "Pod", name: "source" },
      sourcePath,
      targetPath: '$.spec.containers[?(@.name=="main")].env[?(@.name=="PEER")].value',
      token,
    });
    const target = annotated(pod("target", { env: [{ name: "PEER", value: "<ip>:<port>" }] }), {
      "config.kubernetes.io/apply-time-mutation": JSON.stringify([
        from("$.status.podIP", "<ip>"),
        from("$.spec.containers[0].ports[0].containerPort", "<port>"),
      ]),
    });
    const applying = ns.run("apply", [target, pod("source", { ports: [{ containerPort: 80 }] })]);
    await ns.setStatus("pod/source", { ...READY, podIP: "127.0.0.9" });
    exits(0, await applying);
    expect((await ns.get("pod/target")).spec.containers[0].env).toEqual([{ name: "PEER", value: "127.0.0.9:80" }]);
  });

  test("DependencyFilter", async () => {
    const ns = await space("dependency-filter");
    const dependent = needing(pod("dependent"), podIn(ns.namespace, "needed"));
    const applying = ns.run("apply", [dependent, pod("needed")]);
    await ns.setStatus("pod/needed", READY);
    exits(0, await applying);

    const before = await ns.get("pods");
    const changed = needing(pod("dependent", { image: "app:2" }), podIn(ns.namespace, "needed"));
    const result = exits(0, await ns.json("apply", [changed]));
    expect(told(result, "apply", "prune")).toEqual(["apply dependent Skipped", "prune needed Skipped"]);
    expect(await ns.get("pods")).toEqual(before);
    expect(await ns.listed()).toHaveLength(2);
  });

  test("LocalNamespacesFilter", async () => {
    const ns = await space("local-namespaces");
    const settings = within("still-used", configMap("settings"));
    exits(0, await ns.run("apply", [namespaceNamed("still-used"), settings]));
    expect(told(exits(0, await ns.json("apply", [settings])), "prune")).toEqual(["prune still-used Skipped"]);
    expect((await ns.get("namespace/still-used")).status.phase).toBe("Active");
    expect(await ns.listed()).toEqual(["_still-used__Namespace", "still-used_settings__ConfigMap"]);
  });

  test("CurrentUIDFilter", async () => {
    const ns = await space("current-uid");
    const about = { apiVersion: "v1", kind: "Pod", name: "web", namespace: ns.namespace };
    exits(0, await ns.run("apply", [object("v1", "Event", "moved", { involvedObject: about })]));
    const { uid } = (await ns.get("event/moved")).metadata;
    exits(0, await ns.run("apply", [object("events.k8s.io/v1", "Event", "moved", { regarding: about })]));
    expect((await ns.get("event/moved")).metadata.uid).toBe(uid);
    expect(await ns.listed()).toEqual(["current-uid_moved_events.k8s.io_Event"]);
  });

  test("PruneRetrievalError", async () => {
    const ns = await space("prune-retrieval");
    exits(0, await ns.run("apply", [pod("gone")]));
    await ns.kubectl(["delete", "pod/gone"]);
    const result = exits(0, await ns.json("apply", [pod("next")]));
    expect([told(result, "prune", "error"), result.stderr]).toEqual([[], ""]);
    expect(await ns.listed()).toEqual(["prune-retrieval_next__Pod"]);
  });

  test("DestroyReconciliationFailure", async () => {
    const ns = await space("destroy-failure");
    const held = pod("held");
    held.metadata.finalizers = ["a.test/hold"];
    exits(0, await ns.run("apply", [held, pod("free")]));

    const result = exits(1, await ns.json("destroy", [], "--delete-timeout", "3s"));
    expect(told(result, "wait")).toEqual(expect.arrayContaining(["wait held Timeout", "wait free Successful"]));
    expect(result.stderr).toContain("a.test/hold");
    expect(await ns.listed()).toEqual(["destroy-failure_held__Pod"]);

    await ns.kubectl(["patch", "pod/held", "--type=merge", "-p", '{"metadata":{"finalizers":null}}']);
    exits(0, await ns.run("destroy"));
    expect(await ns.names("pods,configmaps")).toEqual([]);
  });

  test("ReconciliationFailure", async () => {
    const ns = await space("reconcile-failure");
    const applying = ns.json("apply", [pod("huge")], "--reconcile-timeout", "90s", "--status-events");
    const conditions = [{ type: "PodScheduled", status: "False", reason: "Unschedulable" }];
    await ns.setStatus("pod/huge", { phase: "Pending", conditions });
    const result = exits(1, await applying);
    expect(told(result, "apply", "wait")).toEqual(["apply huge Successful", "wait huge Pending", "wait huge Failed"]);
    expect(told(result, "status").at(-1)).toBe("status huge Failed");
    expect(await ns.listed()).toHaveLength(1);
  });

  test("ReconciliationTimeout", async () => {
    const ns = await space("reconcile-timeout");
    const result = exits(1, await ns.json("apply", [pod("slow", { image: "missing:1" })], "--reconcile-timeout=3s"));
    expect(told(result, "apply", "wait")).toEqual(["apply slow Successful", "wait slow Pending", "wait slow Timeout"]);
    expect(result.events().at(-1)).toMatchObject({ type: "summary", action: "Wait", count: 1, timeout: 1 });
    expect(await ns.listed()).toHaveLength(1);
  });

  test("SkipInvalid", async () => {
    const ns = await space("skip-invalid");
    const input = documents([
      pod(undefined),
      needing(pod("hen"), podIn(ns.namespace, "egg")),
      needing(pod("egg"), podIn(ns.namespace, "hen")),
      needing(pod("outward"), podIn(ns.namespace, "elsewhere")),
      pod("fine"),
      deployment("web"),
    ]);
    const options = { kubeconfig: cluster.plane.kubeconfig, namespace: ns.namespace, inventory: "inv" };
    const context = kubernetes({ ...options, skipInvalid: true }, [manifestsFrom(input)]);
    const result = await run({ name: "test", contexts: [context] }, { target: "direct", deletionMode: "all" });
    expect(result.errors).toEqual([]);
    expect(await ns.names("pods,deployments")).toEqual(["fine", "web"]);
    expect(await ns.listed()).toEqual(["skip-invalid_fine__Pod", "skip-invalid_web_apps_Deployment"]);
  });

  test("ExitEarly", async () => {
    const ns = await space("exit-early");
    const result = exits(1, await ns.json("apply", [pod("fine"), pod(undefined), deployment("web")]));
    expect(result.events()).toMatchObject([{ type: "validation" }, { type: "error" }]);
    expect(result.stderr).toMatch(/stdin:3: .*name/);
    expect(await ns.names("pods,deployments,configmaps")).toEqual([]);
  });

  /** Applies over a ConfigMap that has the given owner, and tells who has it afterwards. */
  async function contest(name, owner, ...flags) {
    const ns = await space(name);
    await ns.create(annotated(configMap("prize"), owner && { [OWNER]: owner }));
    const input = documents([inventory("inv", name, "ours"), configMap("prize", { a: "1", b: "2" })]);
    const result = await tasks(["apply", "-n", name, "--output=json", ...flags], { input });
    const { metadata, data } = await ns.get("configmap/prize");
    return { exitCode: result.exitCode, told: told(result, "apply"), owner: metadata.annotations?.[OWNER], data };
  }
  const refused = { exitCode: 1, told: ["apply prize Skipped"], data: { a: "1" } };
  const taken = { exitCode: 0, told: ["apply prize Successful"], owner: "ours", data: { a: "1", b: "2" } };

  // cli-utils exits 0 on a refusal.
  test("MustMatch", async () => {
    expect(await contest("must-match", "theirs")).toEqual({ ...refused, owner: "theirs" });
    expect(await contest("must-match-unowned", undefined, "--inventory-policy=strict")).toEqual(refused);
  });

  test("AdoptIfNoInventory", async () => {
    expect(await contest("adopt", undefined, "--inventory-policy", "adopt")).toEqual(taken);
    expect(await contest("adopt-owned", "theirs", "--inventory-policy", "adopt")).toEqual({
      ...refused,
      owner: "theirs",
    });
  });

  test("AdoptAll", async () => {
    expect(await contest("adopt-all", "theirs", "--inventory-policy", "force-adopt")).toEqual(taken);
  });

  test("InventoryIDMismatch", async () => {
    const ns = await space("id-mismatch");
    const as = (id, command, name) =>
      tasks([command, "-n", ns.namespace], { input: documents([inventory("inv", ns.namespace, id), pod(name)]) });
    exits(0, await as("first-id", "apply", "one"));
    for (const command of ["apply", "destroy"]) {
      const { stderr } = exits(1, await as("second-id", command, "two"));
      for (const id of ["first-id", "second-id"]) expect(stderr).toContain(id);
    }
    expect(await ns.names("pods")).toEqual(["one"]);
    expect(await ns.listed()).toEqual(["id-mismatch_one__Pod"]);
  });
});
