import { secret } from "@taskwright/core";
import * as kube from "@taskwright/kubernetes";
import { checkTask } from "@taskwright/testing";
import { expect, test } from "vitest";
import { useCluster } from "../../packages/kubernetes/test/applier/support.ts";

const site = useCluster();
const canary = secret("canary-in-an-object");
const labels = { app: "shop" };
const pods = (value) => ({
  selector: { matchLabels: labels },
  template: {
    metadata: { labels },
    spec: { containers: [{ name: "shop", image: "shop", env: [{ name: "TOKEN", value }] }] },
  },
});
const rules = (name) => [{ apiGroups: [""], resources: ["pods"], verbs: ["get"], resourceNames: [name] }];

const KINDS = [
  {
    kind: "ConfigMap",
    apiVersion: "v1",
    samples: [{ data: { a: "1", dropped: "soon" } }, { data: { a: canary } }],
    edit: { data: { a: "edited" } },
  },
  {
    kind: "Secret",
    apiVersion: "v1",
    // Not wrapped in secret(): a Secret's values are masked anyway.
    samples: [{ stringData: { a: "canary-first" } }, { stringData: { a: "canary-second" } }],
    edit: { stringData: { a: "canary-edited" } },
    secrets: () => ["canary-first", "canary-second", "canary-edited"],
  },
  {
    kind: "Deployment",
    apiVersion: "apps/v1",
    samples: [{ spec: pods("first") }, { spec: pods(canary) }],
    edit: { spec: pods("edited") },
  },
  {
    kind: "ClusterRole",
    apiVersion: "rbac.authorization.k8s.io/v1",
    samples: [{ rules: rules("first") }, { rules: rules(canary) }],
    edit: { rules: rules("edited") },
  },
];

test("objects are the only tasks that the package exports", () => {
  expect(Object.values(kube).filter((each) => each?.definition)).toEqual([]);
});

// By default a field that someone else has edited is a conflict, which is reported and not repaired.
const WAYS = [
  { way: "is deleted", options: {} },
  { way: "is edited, with forceConflicts", options: { forceConflicts: true }, edited: true },
  { way: "is edited, with client-side apply", options: { serverSide: false }, edited: true },
];
const CASES = KINDS.flatMap((kind) => WAYS.map((way) => ({ ...kind, ...way })));

test.each(CASES)("$kind, which $way", async ({ kind, apiVersion, samples, edit, secrets, options, edited }) => {
  const { ns, plane, client } = await site();
  const resource = await client.discovery.resolve({ apiVersion, kind });
  const kubectl = (...args) => plane.kubectl(["--namespace", ns, ...args]);
  await checkTask((name, body) => kube.KubeObject({ apiVersion, kind, metadata: { name, labels }, ...body }), {
    context: (tasks) =>
      kube.kubernetes({ kubeconfig: plane.kubeconfig, namespace: ns, allowEmpty: true, ...options }, tasks),
    samples,
    secrets,
    list: async () => (await client.list(resource, { namespace: ns, labelSelector: "app=shop" })).items,
    drift: ({ name }) =>
      edited
        ? kubectl("patch", kind, name, "--type=merge", "--patch", JSON.stringify(edit))
        : kubectl("delete", kind, name),
  });
});
