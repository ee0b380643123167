import { readFile } from "node:fs/promises";
import { get, type RequestOptions } from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@taskwright/kubernetes";
import { startControlPlane } from "@taskwright/testing";
import type { Bench, Site } from "./bench.ts";
import { startRelay } from "./relay.ts";

const USER = { kind: "User", name: "bench" };

/** The timed user may do anything, is never queued, and has a flow schema to itself, by which the server counts. */
const ACCESS = [
  {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRoleBinding",
    metadata: { name: "bench" },
    roleRef: { kind: "ClusterRole", name: "cluster-admin" },
    subjects: [USER],
  },
  {
    apiVersion: "flowcontrol.apiserver.k8s.io/v1",
    kind: "FlowSchema",
    metadata: { name: "bench" },
    spec: {
      matchingPrecedence: 2,
      priorityLevelConfiguration: { name: "exempt" },
      rules: [
        {
          subjects: [{ kind: "User", user: { name: USER.name } }],
          resourceRules: [{ verbs: ["*"], apiGroups: ["*"], resources: ["*"], namespaces: ["*"], clusterScope: true }],
          nonResourceRules: [{ verbs: ["*"], nonResourceURLs: ["*"] }],
        },
      ],
    },
  },
];
const DISPATCHED = /^apiserver_flowcontrol_dispatched_requests_total\{flow_schema="bench".* (\S+)$/m;
const CPU_SECONDS = /^process_cpu_seconds_total (\S+)$/m;

/** What the server picks, and each tool's own bookkeeping. */
const INCIDENTAL = new Set([
  ...["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "status"],
  ...["clusterIP", "clusterIPs", "kubernetes.io/metadata.name", "config.k8s.io/owning-inventory"],
  ...["app.kubernetes.io/managed-by", "meta.helm.sh/release-name", "meta.helm.sh/release-namespace"],
]);

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A control plane, as timed commands meet it `near` and `far`. */
export async function startCluster(bench: Bench) {
  const plane = bench.use(await startControlPlane());
  const relay = bench.use(await startRelay(plane.server));
  const client = await connect({ kubeconfig: plane.kubeconfig });
  const create = async (object, options?) => client.apply(await client.discovery.resolve(object), object, options);
  await Promise.all(ACCESS.map((each) => create(each)));

  const near = await plane.kubeconfigFor({ user: USER.name });
  const far = await bench.scratch.write(
    `kubeconfig-${new URL(relay.url).port}`,
    (await readFile(near, "utf8")).replace(plane.server, relay.url),
  );
  const asAdmin: RequestOptions = { ca: plane.authority.cert, headers: { authorization: `Bearer ${plane.token}` } };
  async function meter() {
    const metrics = await new Promise<string>((resolve, reject) => {
      get(`${plane.server}/metrics`, asAdmin, (reply) => resolve(text(reply))).on("error", reject);
    });
    return { requests: Number(DISPATCHED.exec(metrics)?.[1] ?? 0), serverCpu: Number(CPU_SECONDS.exec(metrics)[1]) };
  }
  const site = (KUBECONFIG: string): Site => ({ env: { KUBECONFIG }, meter });

  return {
    near: site(near),
    far: site(far),
    kubectl: (...args: string[]) => [plane.kubectlPath, ...args],
    create,
    stop: plane.stop,
    /** Waits until the server has done what a start or new CRDs leave it to do, so that the next command does not pay. */
    async settled() {
      for (let before = -Infinity, tries = 0; tries < 20; tries++) {
        const used = (await meter()).serverCpu;
        if (used - before < 0.15) return;
        before = used;
        await sleep(500);
      }
    },
    /** These objects as the server holds them, in a form that is the same whichever tool applied them, and wherever. */
    async state(objects, namespace?: string) {
      const lists = new Map();
      const state = [];
      for (const object of objects) {
        const { kind, metadata } = object;
        const resource = await client.discovery.resolve(object);
        if (!lists.has(resource)) {
          const { items } = await client.list(resource, { namespace: resource.namespaced ? namespace : undefined });
          lists.set(resource, new Map(items.map((item) => [placeOf(item.metadata), item])));
        }
        const live = lists.get(resource).get(placeOf(metadata));
        if (!live) throw new Error(`${kind} ${placeOf(metadata)} does not exist`);
        state.push(essence(live, namespace));
      }
      return state;
    },
  };
}

const placeOf = ({ namespace = "", name }) => `${namespace}/${name}`;

function essence(value, namespace?: string) {
  if (Array.isArray(value)) return value.map((item) => essence(item, namespace));
  if (typeof value !== "object" || value === null) return value === namespace ? "NAMESPACE" : value;
  const fields = Object.entries(value)
    .filter(([key]) => !INCIDENTAL.has(key))
    .map(([key, inner]) => [key, essence(inner, namespace)])
    .filter(([key, inner]) => !/^(annotations|labels)$/.test(key) || Object.keys(inner ?? {}).length > 0);
  return Object.fromEntries(fields);
}
