import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  annotated,
  configMap,
  deployment,
  documents,
  exits,
  inventory,
  job,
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
const RBAC = "rbac.authorization.k8s.io";
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

async function write(path, ...objects) {
  await mkdir(join(cluster.scratch.path, path, ".."), { recursive: true });
  return cluster.scratch.write(path, documents(objects));
}

describe.concurrent("tasks kube", () => {
  test("init names the inventory of a directory, which every command then finds", async () => {
    const ns = await space("init");
    await write("shop/nested/a.yaml", configMap("a"));
    await write("extra.json", configMap("b"));
    expect(exits(1, await tasks(["apply", "shop", "-n", "init"])).stderr).toContain("tasks kube init");
    expect(await ns.names("configmaps")).toEqual([]);

    exits(0, await tasks(["init", "shop", "-n", "init", "-i", "shop-id", "--inventory", "inv"]));
    const template = () => readFile(join(cluster.scratch.path, "shop/inventory-template.yaml"), "utf8");
    const written = await template();
    exits(1, await tasks(["init", "shop"]));
    expect(await template()).toBe(written);

    const input = documents([configMap("c")]);
    exits(0, await tasks(["-n=init", "apply", "--server-side", "shop", "-vy", "extra.json", "-"], { input }));
    expect(await ns.names("configmaps")).toEqual(["a", "b", "c", "inv"]);
    expect((await ns.get("configmap/c")).metadata.annotations[OWNER]).toBe("shop-id");
    expect(exits(0, await tasks(["status", "shop"])).stdout).toMatch(/Current +ConfigMap\/init\/a/);
    exits(0, await tasks(["destroy", "shop"]));
    expect(await ns.names("configmaps")).toEqual([]);
  });

  test("diff shows updates, creations and prunes, and exits as kubectl diff does", async () => {
    const ns = await space("diff");
    const first = [deployment("web"), configMap("old")];
    exits(0, await ns.run("apply", first));
    expect(exits(0, await ns.run("diff", first)).stdout).toBe("");

    const second = [deployment("web", 3), configMap("new", { colour: "teal" })];
    const { stdout } = exits(1, await ns.run("diff", second));
    for (const line of [/spec.replicas: 1 → 3/, /colour: "teal"/, /delete +ConfigMap\/diff\/old/])
      expect(stdout).toMatch(line);
    expect(told(exits(0, await ns.json("preview", second)), "prune")).toEqual(["prune old Successful"]);
    exits(0, await ns.run("diff", [deployment("web")], "--no-prune"));
    expect(await ns.names("configmaps")).toEqual(["inv", "old"]);

    exits(2, await ns.run("diff", [deployment("web", -1)]));
    for (const flag of ["missing.yaml", "--nonsense", "--context=missing", "--timeout=5"])
      exits(2, await ns.run("diff", first, flag));
  });

  test("preview --server-side has the server validate a creation", async () => {
    const ns = await space("validate");
    exits(0, await ns.run("preview", [deployment("web", -1)]));
    expect(exits(1, await ns.run("preview", [deployment("web", -1)], "--server-side")).stdout).toContain(
      "spec.replicas",
    );
  });

  test("apply prunes by default, and volumes only when told to", async () => {
    const ns = await space("prune");
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    exits(
      0,
      await ns.run("apply", [configMap("a"), configMap("b"), object("v1", "PersistentVolumeClaim", "data", { spec })]),
    );
    // No controller here would ever release the claim.
    await ns.kubectl(["patch", "pvc/data", "--type=merge", "-p", '{"metadata":{"finalizers":null}}']);
    exits(0, await ns.run("apply", [configMap("a")], "--no-prune"));
    expect(await ns.listed()).toHaveLength(3);

    const table = exits(0, await ns.run("apply", [configMap("a")], "--no-prune=false", "-o", "table")).stdout;
    expect(table).toMatch(/^NAMESPACE +RESOURCE +ACTION +STATUS +MESSAGE\nprune +ConfigMap\/a +same +Current/);
    expect(table).toMatch(/ConfigMap\/b +deleted .*\n.*PersistentVolumeClaim\/data +skipped .*--prune-volumes/);
    expect(await ns.names("configmaps,pvc")).toEqual(["a", "data", "inv"]);
    exits(0, await ns.run("apply", [configMap("a")], "--prune-volumes"));
    expect(await ns.names("configmaps,pvc")).toEqual(["a", "inv"]);
  });

  test("the propagation flags reach the server", async () => {
    const ns = await space("orphan");
    exits(0, await ns.run("apply", [configMap("a"), configMap("b")]));
    const childOf = ({ apiVersion, kind, metadata: { name, uid } }) =>
      object("v1", "Secret", name, {}, { ownerReferences: [{ apiVersion, kind, name, uid }] });
    await ns.create(...(await ns.get("configmaps", "a", "b")).items.map(childOf));
    exits(0, await ns.run("apply", [configMap("a")], "--prune-propagation-policy", "Orphan", "--prune-timeout", "1m"));
    exits(0, await ns.run("destroy", [], "--delete-propagation-policy=Orphan"));
    expect((await ns.get("secrets")).items.map(({ metadata }) => metadata.ownerReferences)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("an immutable change takes --replace", async () => {
    const ns = await space("replace");
    exits(0, await ns.run("apply", [job("migrate", "app:1")]));
    expect(exits(1, await ns.run("apply", [job("migrate", "app:2")])).stderr).toContain(
      "--replace Job/replace/migrate",
    );
    const result = exits(0, await ns.json("apply", [job("migrate", "app:2")], "--replace", "Job/replace/migrate"));
    expect(told(result, "apply", "prune")).toEqual(["apply migrate Successful"]);
    expect((await ns.get("job/migrate")).spec.template.spec.containers[0].image).toBe("app:2");
  });

  test("--timeout stops a run, which prunes nothing and keeps its inventory", async () => {
    const ns = await space("timeout");
    exits(0, await ns.run("apply", [configMap("old")]));
    const result = exits(1, await ns.json("apply", [pod("slow")], "--reconcile-timeout", "1h", "--timeout", "5s"));
    expect(result.events()).toContainEqual(expect.objectContaining({ type: "error", error: "stopped by --timeout" }));
    expect(await ns.listed()).toEqual(["timeout_old__ConfigMap", "timeout_slow__Pod"]);
    expect(await ns.names("configmaps")).toEqual(["inv", "old"]);
  });

  test.each(["true", "false"])(
    "no output or annotation holds a Secret's value, with --server-side=%s",
    async (mode) => {
      const ns = await space(`secrets-${mode}`);
      const values = ["first-hunter2", "second-hunter2", "third-hunter2"];
      const secret = (value, rest = {}) =>
        object("v1", "Secret", "login", { stringData: { a: value }, data: { b: btoa(value) }, ...rest });
      const run = (command, objects, ...flags) => ns.run(command, objects, `--server-side=${mode}`, ...flags);
      const results = [
        exits(1, await run("diff", [secret(values[0])])),
        exits(0, await run("apply", [secret(values[0])], "-v")),
        exits(1, await run("diff", [secret(values[1])])),
        exits(0, await run("preview", [secret(values[1])], "-v")),
        exits(0, await run("apply", [secret(values[1])], "-v", "--status-events")),
        exits(1, await run("apply", [secret(values[2], { data: { b: values[2] } })], "-o", "json")),
        exits(1, await run("apply", [secret(values[2], { type: "other" })], "-o", "table")),
        exits(1, await run("diff", [configMap("other")])),
      ];
      expect(results[2].stdout).toContain("data.a");
      const { metadata, data } = await ns.get("secret/login");
      expect(data).toEqual({ a: btoa(values[1]), b: btoa(values[1]) });
      expect(LAST_APPLIED in metadata.annotations).toBe(mode === "false");
      const all = JSON.stringify([results, metadata]);
      for (const value of values) for (const form of [value, btoa(value)]) expect(all).not.toContain(form);
    },
  );

  test("status filters, and waits for what --poll-until names", async () => {
    const [ns, other] = await Promise.all([space("status"), space("status-other")]);
    exits(0, await ns.run("apply", [pod("web"), within(other.namespace, configMap("far"))]));
    const status = async (...flags) => told(exits(0, await ns.json("status", [], ...flags)), "status").sort();
    expect(await status()).toEqual(["status far Current", "status web InProgress"]);
    expect(await status("--statuses", "inprogress,failed")).toEqual(["status web InProgress"]);
    expect(await status("--namespaces", other.namespace, "--poll-until", "current")).toEqual(["status far Current"]);
    expect(exits(0, await ns.run("status", [], "-o", "table")).stdout).toMatch(/\nstatus +Pod\/web +InProgress/);

    exits(0, await other.run("apply", [configMap("near")], "--inventory", "wanted"));
    const remote = await tasks(["status", "--inv-type", "remote", "--inv-names", "wanted", "--output", "json"]);
    expect(exits(0, remote).events()).toMatchObject([{ name: "near", status: "Current", "inventory-name": "wanted" }]);

    const late = exits(1, await ns.run("status", [], "--poll-until", "current", "--timeout", "3s"));
    expect(late.stderr).toContain("1 object not Current yet: Pod/status/web");
    exits(1, await ns.run("status", [], "--poll-until", "current", "--inventory", "mistyped"));
    const ready = status("--poll-until", "current", "--poll-period", "200ms");
    await ns.setStatus("pod/web", READY);
    expect(await ready).toContain("status web Current");
    const gone = status("--poll-until", "deleted", "--namespaces", "status");
    await ns.kubectl(["delete", "pod/web"]);
    expect((await gone).at(-1)).toBe("status web NotFound");
  });

  test("a Role for only the applied kinds and ConfigMaps is enough to apply, diff and prune", async () => {
    const ns = await space("tenant");
    const verbs = ["get", "list", "watch", "create", "update", "patch", "delete"];
    const rules = [
      { apiGroups: [""], resources: ["configmaps", "serviceaccounts"], verbs },
      { apiGroups: ["apps"], resources: ["deployments"], verbs },
    ];
    await ns.create(
      object(`${RBAC}/v1`, "Role", "deploy", { rules }),
      object(`${RBAC}/v1`, "RoleBinding", "deploy", {
        roleRef: { apiGroup: RBAC, kind: "Role", name: "deploy" },
        subjects: [{ apiGroup: RBAC, kind: "User", name: "tenant" }],
      }),
    );
    const kubeconfig = await cluster.plane.kubeconfigFor({ user: "tenant", namespace: "tenant" });
    const as = (command, ...objects) =>
      tasks([command, "--kubeconfig", kubeconfig, "--context", "taskwright", "--inventory", "inv"], {
        input: documents(objects),
      });

    expect(exits(0, await as("apply", deployment("web"), object("v1", "ServiceAccount", "old"))).stderr).not.toMatch(
      /warning/,
    );
    expect(exits(1, await as("diff", deployment("web", 2))).stdout).toContain("ServiceAccount/tenant/old");
    exits(0, await as("apply", deployment("web", 2)));
    expect((await ns.get("deployment/web")).spec.replicas).toBe(2);
    expect(await ns.names("serviceaccounts")).toEqual(["default"]);
    expect(exits(1, await as("apply", deployment("web", 2), pod("beyond"))).stderr).toContain("forbidden");
  });

  test("an inventory and objects as kapply leaves them are taken over", async () => {
    const ns = await space("takeover");
    const role = object(`${RBAC}/v1`, "Role", "app:reader");
    const entries = ["takeover_app__reader_rbac.authorization.k8s.io_Role", "takeover_settings__ConfigMap"];
    const old = [role, configMap("settings", { a: "1", b: "2" }), deployment("old")];
    await ns.kubectl(
      ["apply", "--field-manager=kubectl", "-f", "-"],
      documents(old.map((each) => annotated(each, { [OWNER]: "kapply-id" }))),
    );
    await ns.create(inventory("inventory-123", "takeover", "kapply-id", [...entries, "takeover_old_apps_Deployment"]));

    await write("takeover/inventory-template.yaml", inventory("inventory-123", "takeover", "kapply-id"));
    await write(
      "takeover/app.yaml",
      ...[role, configMap("settings", { a: "9" })].map((each) => within("takeover", each)),
    );
    exits(0, await tasks(["apply", "takeover"]));
    expect(await ns.names("deployments")).toEqual([]);
    expect((await ns.get("configmap/settings")).data).toEqual({ a: "9" });
    expect((await ns.get("configmap/inventory-123")).data).toEqual(Object.fromEntries(entries.map((key) => [key, ""])));

    exits(0, await tasks(["destroy", "-n", "takeover", "--inventory", "inventory-123"]));
    expect(await ns.names("roles,configmaps")).toEqual([]);
  });

  test("a flag's value that could be misread is refused", async () => {
    for (const flag of [
      "--server-side=maybe",
      "--inventory-policy=all",
      "--timeout=30",
      "--context=",
      "--output=yaml",
      "",
    ]) {
      expect(exits(1, await tasks(["apply", flag])).stderr).toMatch(/is invalid/);
    }
  });
});
