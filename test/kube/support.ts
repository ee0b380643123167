import { join } from "node:path";
import { runProcess, scratchDirectory, startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, vi } from "vitest";

export const BIN = join(import.meta.dirname, "../../packages/cli/bin/tasks.js");
export const OWNER = "config.k8s.io/owning-inventory";
export const DEPENDS_ON = "config.kubernetes.io/depends-on";
export const INVENTORY_ID = "cli-utils.sigs.k8s.io/inventory-id";

export const documents = (objects) => objects.map((object) => JSON.stringify(object)).join("\n---\n");
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 250 });

/** Starts a control plane for the test file. `space(name)` gives a test a namespace of its own. */
export function useCluster() {
  const cluster = { plane: undefined, scratch: undefined, tasks, space };
  beforeAll(async () => {
    [cluster.plane, cluster.scratch] = await Promise.all([startControlPlane(), scratchDirectory()]);
  });
  afterAll(() => Promise.all([cluster.plane?.stop(), cluster.scratch?.remove()]));

  /** Runs the built `tasks kube`. */
  async function tasks(args, { input = "", env = {} } = {}) {
    const result = await runProcess(process.execPath, [BIN, "kube", ...args], {
      input,
      cwd: cluster.scratch.path,
      env: { ...process.env, ...cluster.plane.env, ...env },
      allowFailure: true,
    });
    const events = () => result.stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    return { ...result, events };
  }

  async function space(namespace, { create = true } = {}) {
    const kubectl = (args, input?) => cluster.plane.kubectl(["-n", namespace, ...args], { input });
    const get = async (...args) => {
      const { stdout } = await kubectl(["get", ...args, "--ignore-not-found", "--show-managed-fields", "-o", "json"]);
      return stdout ? JSON.parse(stdout) : undefined;
    };
    // Pods are refused until their ServiceAccount exists.
    const account = object("v1", "ServiceAccount", "default");
    if (create) await kubectl(["apply", "--server-side", "-f", "-"], documents([namespaceNamed(namespace), account]));

    /** Runs a command on the inventory `inv`, with the objects on stdin. */
    const run = (command, objects = [], ...flags) =>
      tasks([command, "-n", namespace, "--inventory", "inv", ...flags], { input: documents(objects) });
    const json = (command, objects = [], ...flags) => run(command, objects, "--output", "json", ...flags);

    return {
      namespace,
      kubectl,
      get,
      run,
      json,
      create: (...objects) => kubectl(["create", "-f", "-"], documents(objects)),
      names: async (kinds) => ((await get(kinds))?.items ?? []).map(({ metadata }) => metadata.name).sort(),
      /** The inventory's entries, or `undefined` if there is no inventory. */
      async listed(name = "inv") {
        const inventory = await get("configmap", name);
        return inventory && Object.keys(inventory.data ?? {}).sort();
      },
      /** Does a kubelet's part, once the object exists. */
      setStatus: (name, status) =>
        eventually(() =>
          kubectl(["patch", name, "--subresource=status", "--type=merge", "-p", JSON.stringify({ status })]),
        ),
    };
  }
  return cluster;
}

/** Fails with all the output, unless the command ended with this code. */
export function exits(code, result) {
  if (result.exitCode === code) return result;
  throw new Error(`expected exit ${code}, got ${result.exitCode}\n${result.stdout}\n${result.stderr}`);
}

/** The JSON events of some types, each as `type name status`. */
export function told(result, ...types) {
  const events = result.events().filter(({ type }) => types.includes(type));
  return events.map(({ type, name, status }) => `${type} ${name} ${status}`);
}

export function object(apiVersion, kind, name, rest = {}, metadata = {}) {
  return { apiVersion, kind, metadata: { name, ...metadata }, ...rest };
}

export const annotated = (base, annotations) => ({ ...base, metadata: { ...base.metadata, annotations } });
export const within = (namespace, base) => ({ ...base, metadata: { ...base.metadata, namespace } });
export const namespaceNamed = (name) => object("v1", "Namespace", name);
export const configMap = (name, data = { a: "1" }) => object("v1", "ConfigMap", name, { data });
export const podSpec = (container = {}) => ({ containers: [{ name: "main", image: "app:1", ...container }] });
export const pod = (name, container = {}) => object("v1", "Pod", name, { spec: podSpec(container) });
export const READY = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };

export function deployment(name, replicas = 1) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: podSpec() };
  return object("apps/v1", "Deployment", name, { spec: { replicas, selector: { matchLabels: labels }, template } });
}

export function job(name, image) {
  const template = { spec: { ...podSpec({ image }), restartPolicy: "Never" } };
  return object("batch/v1", "Job", name, { spec: { template } });
}

export function crd(group) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: "v1", served: true, storage: true, schema }];
  const spec = { group, scope: "Namespaced", names: { kind: "Widget", plural: "widgets" }, versions };
  return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `widgets.${group}`, { spec });
}

/** An inventory, or with no entries its template, as cli-utils writes them. */
export function inventory(name, namespace, id, entries = []) {
  const data = entries.length > 0 ? { data: Object.fromEntries(entries.map((entry) => [entry, ""])) } : {};
  return object("v1", "ConfigMap", name, data, { namespace, labels: { [INVENTORY_ID]: id } });
}
