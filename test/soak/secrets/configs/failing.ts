import * as aws from "@taskwright/aws";
import { defineConfig, defineTask, text, z } from "@taskwright/core";
import * as host from "@taskwright/host";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
import { line, lines, word } from "./values.ts";

// Every task here fails, with an error that repeats its secret.
const object = (kind, name, rest) => KubeObject({ apiVersion: "v1", kind, metadata: { name }, ...rest });
const pod = (name, container) =>
  object("PodTemplate", name, { template: { spec: { containers: [{ name: "a", image: "a", ...container }] } } });
const cluster = [
  object("ConfigMap", "label", { metadata: { name: "label", labels: { a: line("label") } } }),
  object("ConfigMap", "list", { data: { a: [lines("list")] } }),
  object("Secret", "json", { type: "kubernetes.io/dockerconfigjson", stringData: { ".dockerconfigjson": line("j") } }),
  pod("choice", { imagePullPolicy: lines("choice") }),
  pod("number", { ports: [{ containerPort: line("number") }] }),
  pod("struct", { env: [{ name: "A", value: line("struct"), valueFrom: { fieldRef: { fieldPath: line("path") } } }] }),
  pod("twice", { env: [{ name: line("twice") }, { name: line("twice") }] }),
];

const command = (name, script, value = lines(name)) =>
  host.Command(name, { command: ["sh", "-c", script], check: ["false"], env: { A: value }, anyRoot: true });
const Own = defineTask({
  type: "Own",
  spec: { value: z.string(), fail: z.any() },
  find: (_, { spec }) => spec.fail(spec.value),
  render() {},
});
const throwing = (name, make) =>
  Own(name, {
    value: lines(name),
    fail(value) {
      throw make(value);
    },
  });
const { SERVER = "" } = process.env;
const sha256 = "0".repeat(64);
const node = [
  command("plain", "printenv A; false"),
  command("split", "echo $A; false"),
  command("traced", 'bash -xc ": \\"\\$A\\"; false"'),
  command("base64", "printenv A | base64; false"),
  command("cut", "printenv A; head -c 4040 /dev/zero | tr '\\0' x; false"),
  host.File("/basic", { url: text`http://me:${word("basic")}@${SERVER}/a?b=${word("query")}`, sha256 }),
  host.File("/path", { url: text`http://${SERVER}/${line("urlpath")}`, sha256 }),
  host.Archive("whole", {
    into: "/opt",
    url: word("url").map((token) => `http://${SERVER}/${token.slice(1)}?a`),
    sha256,
  }),
  host.File("/source", { source: line("source") }),
  throwing("text", (value) => value),
  throwing("object", (value) => ({ value })),
  throwing("cause", (value) => new Error("refused", { cause: new Error(value) })),
  throwing("json", (value) => new Error(JSON.stringify({ body: JSON.stringify({ value }) }))),
  throwing("form", (value) => new Error(`${new URLSearchParams({ value })}`)),
];

export default defineConfig({
  name: "failing",
  contexts: [
    aws.cloudup({ region: "us-east-1" }, [
      aws.Vpc("shared", { id: text`vpc-${word("id")}`.map((id) => id.replace("-Ab-", "").toLowerCase()) }),
      aws.Vpc("tagged", { cidr: "10.0.0.0/16", tags: { a: line("tag") } }),
      aws.LaunchTemplate("web", { userData: text`#!/bin/sh\n${lines("userdata")}` }),
    ]),
    kubernetes({ namespace: "default", serverSide: !process.env.CLIENT_SIDE }, cluster),
    host.nodeup({ root: "./node" }, node),
  ],
});
