import { app, namespaceOf, range } from "./apps.ts";

/** A kind with `fields` described fields, and objects of it. */
function customKind(namespace: string, index: number, { fields, objects }) {
  const [group, kind, plural] = [`${namespace}.example.com`, `Thing${index}`, `thing${index}s`];
  const description = "What this field is for, at the length at which operators explain their fields. ".repeat(4);
  const properties = Object.fromEntries(range(fields).map((n) => [`field${n}`, { type: "string", description }]));
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties } } };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
  return [
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${plural}.${group}` },
      spec: { group, names: { kind, plural }, scope: "Namespaced", versions },
    },
    ...range(objects).map((n) => ({
      apiVersion: `${group}/v1`,
      kind,
      metadata: { name: `thing-${n}`, namespace },
      spec: { field0: "set" },
    })),
  ];
}

/** Inputs unlike the main workload. Each gives the files of a set, and may give objects of others that lie around it. */
export const SHAPES = {
  "10 objects": (home: string) => ({ files: range(2).map((n) => app(home, n)) }),
  "1,000 objects": (home: string) => ({ files: range(200).map((n) => app(home, n)) }),
  "50 namespaces, 300 objects": (home: string) => ({
    files: range(50).map((n) => [namespaceOf(`${home}-${n}`), ...app(`${home}-${n}`, n)]),
  }),
  "40 kinds, 280 objects": (home: string) => ({
    files: range(40).map((n) => customKind(home, n, { fields: 5, objects: 6 })),
  }),
  "10 CRDs of 400 kB, 20 objects": (home: string) => ({
    files: range(10).map((n) => customKind(home, n, { fields: 1100, objects: 1 })),
  }),
  "30 objects among 2,000 of 10 kB": (home: string) => ({
    files: range(6).map((n) => app(home, n)),
    crowd: range(2000).map((n) => ({
      apiVersion: "v1",
      kind: n % 2 ? "Secret" : "ConfigMap",
      metadata: { name: `another-${n}`, namespace: home },
      data: { blob: "AAAA".repeat(2500) },
    })),
  }),
};
