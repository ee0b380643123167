import * as fc from "fast-check";

// Small pools of names and values make successive samples overlap, so that each is a random edit of the last.

const word = fc.constantFrom("a", "b", "<c>&");
const label = fc.constantFrom("a", "b");
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const mapOf = (value) => some({ one: value, two: value, 10: value, 9: value });
const keyed = (keys, item, minLength = 0) =>
  fc.shuffledSubarray(keys, { minLength }).chain((chosen) => fc.tuple(...chosen.map(item)));
const named = (name, fields) => some({ name: fc.constant(name), ...fields }, ["name"]);

const metadata = some({
  labels: mapOf(label),
  annotations: mapOf(word),
  finalizers: fc.shuffledSubarray(["example.com/a", "example.com/b", "example.com/c"]),
});

const container = (name) =>
  some(
    {
      name: fc.constant(name),
      image: label,
      args: fc.array(word, { maxLength: 2 }),
      env: keyed(["A", "B", "C", "D"], (key) => named(key, { value: word })),
      ports: keyed([80, 81, 82], (port) =>
        some({ containerPort: fc.constant(port), name: fc.constant(`p${port}`) }, ["containerPort"]),
      ),
      resources: some({ requests: some({ cpu: fc.constantFrom(0.5, "1"), memory: fc.constant("1024Mi") }) }),
      workingDir: fc.constantFrom("/a", null),
    },
    ["name", "image"],
  );

const source = fc.constantFrom(
  { emptyDir: {} },
  { emptyDir: { medium: "Memory" } },
  { configMap: { name: "a" } },
  { secret: { secretName: "a" } },
);
const pod = some(
  {
    containers: keyed(["web", "log", "proxy"], container, 1),
    volumes: keyed(["v1", "v2", "v3"], (name) => source.map((fields) => ({ name, ...fields }))),
    nodeSelector: mapOf(label),
    tolerations: fc.array(
      label.map((key) => ({ key, operator: "Exists" })),
      { maxLength: 2 },
    ),
  },
  ["containers"],
);

const deployment = some(
  {
    selector: fc.constant({ matchLabels: { app: "a" } }),
    template: pod.map((spec) => ({ metadata: { labels: { app: "a" } }, spec })),
    replicas: fc.nat(3),
    strategy: fc.constantFrom(
      { type: "Recreate" },
      { type: "RollingUpdate" },
      { type: "RollingUpdate", rollingUpdate: { maxSurge: 2 } },
    ),
  },
  ["selector", "template"],
);

const port = (number) =>
  some(
    {
      name: fc.constant(`p${number}`),
      port: fc.constant(number),
      targetPort: fc.constantFrom(8080, "http"),
      appProtocol: label,
    },
    ["name", "port"],
  );
const service = some(
  {
    ports: keyed([80, 81, 82, 83], port, 1),
    selector: mapOf(label),
    sessionAffinity: fc.constantFrom("None", "ClientIP"),
  },
  ["ports"],
);

const leaf = fc.oneof(
  word,
  fc.constantFrom(1, 1.5, true),
  keyed(["p", "q"], (name) => named(name, { value: word })),
);
const widget = mapOf(fc.oneof(leaf, fc.constant(null), mapOf(fc.oneof(leaf, mapOf(leaf)))));

const manifest = (apiVersion, kind, spec) =>
  fc.record({ metadata, spec }).map((fields) => ({ apiVersion, kind, ...fields }));

export const MANIFESTS = {
  Deployment: manifest("apps/v1", "Deployment", deployment),
  Service: manifest("v1", "Service", service),
  Widget: manifest("example.com/v1", "Widget", widget),
};

export const WIDGET_DEFINITION = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "widgets.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Widget", plural: "widgets" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};
