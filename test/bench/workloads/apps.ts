import { dirname } from "node:path";
import { stringifyYaml } from "../../../packages/kubernetes/src/manifest/yaml.ts";
import type { Bench } from "../bench.ts";

export const range = (length: number) => Array.from({ length }, (_, index) => index);
export const namespaceOf = (name: string) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });

/** Five objects as people write them: the server will default fields, rewrite quantities and encode `stringData`. */
export function app(namespace: string, index: number, release = 1) {
  const name = `app-${index}`;
  const labels = { "app.kubernetes.io/name": name, "app.kubernetes.io/part-of": "shop" };
  const metadata = { name, namespace, labels };
  const container = {
    name: "server",
    image: `example.com/shop/${name}:1.${release}.0`,
    ports: [{ name: "http", containerPort: 8080 }],
    env: [{ name: "PORT", value: "8080" }],
    envFrom: [{ configMapRef: { name } }, { secretRef: { name } }],
    resources: { requests: { cpu: 0.5, memory: "1024Mi" }, limits: { memory: "2048Mi" } },
    readinessProbe: { httpGet: { path: "/healthz", port: "http" } },
  };
  const template = { metadata: { labels }, spec: { serviceAccountName: name, containers: [container] } };
  return [
    { apiVersion: "v1", kind: "ServiceAccount", metadata },
    { apiVersion: "v1", kind: "ConfigMap", metadata, data: { LOG_LEVEL: "info", UPSTREAM: `http://app-${index + 1}` } },
    { apiVersion: "v1", kind: "Secret", metadata, stringData: { PASSWORD: `not-a-real-password-${index}` } },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata,
      spec: { selector: labels, ports: [{ port: 80, targetPort: "http" }] },
    },
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata,
      spec: { replicas: 2, selector: { matchLabels: labels }, template },
    },
  ];
}

/** Writes each group of objects as one YAML file, and gives the directory. */
export async function writeManifests(bench: Bench, dir: string, files: object[][]): Promise<string> {
  const paths = files.map((objects, index) =>
    bench.scratch.write(`${dir}/${index}.yaml`, objects.map((each) => stringifyYaml(each)).join("---\n")),
  );
  return dirname((await Promise.all(paths))[0]);
}

/** A Namespace and its applications, a file each. The first `changed` of them have a new image. */
export async function writeApps(bench: Bench, namespace: string, count: number, changed = 0) {
  const apps = range(count).map((index) => app(namespace, index, index < changed ? 2 : 1));
  const dir = await writeManifests(bench, `${namespace}/templates`, [[namespaceOf(namespace)], ...apps]);
  const inventory = ["--namespace", namespace, "--inventory", "shop"];
  return { namespace, dir, objects: apps.flat(), args: [dir, ...inventory] };
}
