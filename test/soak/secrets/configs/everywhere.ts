import * as aws from "@taskwright/aws";
import { defineConfig, derive, text } from "@taskwright/core";
import * as host from "@taskwright/host";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
import { Keypair, Secret } from "@taskwright/stores";
import { bytes, line, lines, word } from "./values.ts";

const stored = Secret("db", { value: lines("store") });
const ca = Keypair("ca", { usage: "ca" });
const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16", tags: { token: word("tag") } });
const vpcId = vpc.out.id;
const subnet = aws.Subnet("a", { vpcId, zone: "us-east-1a", cidr: "10.0.1.0/24" });
const rule = { protocol: "tcp", port: 443, cidr: "10.0.0.0/8", description: word("rule") } as const;
const machine = { image: "ami-0123456789abcdef0", instanceType: "t3.small" };
const cloud = [
  stored,
  ca,
  vpc,
  subnet,
  aws.SecurityGroup("web", { vpcId, ingress: [rule] }),
  aws.LaunchTemplate("web", {
    ...machine,
    userData: text`#!/bin/sh\n${stored.out.value}`,
    instanceTags: { token: word("instancetag") },
  }),
  aws.Instance("web", { ...machine, subnetId: subnet.out.id, userData: lines("instance") }),
];

const object = (kind, name, rest, options?) =>
  KubeObject({ apiVersion: "v1", kind, metadata: { name }, ...rest }, options);
const login = object("Secret", "login", { stringData: { a: lines("secret") } }, { outputs: { a: "data.a" } });
const settings = object("ConfigMap", "settings", { data: { a: line("configmap") } }, { outputs: { a: "data.a" } });
const container = { name: "a", image: "a", args: [line("args")], env: [{ name: "A", value: login.out.a }] };
const cluster = [login, settings, object("PodTemplate", "web", { template: { spec: { containers: [container] } } })];

const done = `done-${process.env.ROUND ?? 1}`;
const node = [
  host.File("/etc/text", { contents: text`password=${lines("file")}` }),
  host.File("/etc/bytes", { contents: bytes("bytes") }),
  host.File("/etc/derived", { contents: derive([stored.out.value, settings.out.a, login.out.a], JSON.stringify) }),
  host.File("/etc/key", { contents: ca.out.privateKey }),
  host.File("/etc/watched", {
    contents: done,
    onChange: { command: ["printenv", "A"], env: { A: line("onchange") }, anyRoot: true },
  }),
  host.Command("login", {
    command: ["sh", "-c", `cat; printenv A; touch ${done}`],
    check: ["test", "-e", done],
    input: lines("input"),
    env: { A: line("env") },
    anyRoot: true,
  }),
  host.Service("web", { unit: { Service: { ExecStart: ["/bin/web"], Environment: { A: lines("unit") } } } }),
  host.Sysctl("net.ipv4.tcp_fastopen_key", { value: word("sysctl") }),
  host.IssueCert("/etc/node", { usage: "client", signer: ca.out.name, subject: "node" }),
  host.KubeConfig("/etc/kubeconfig", { server: "https://127.0.0.1", token: word("token") }),
];

const unlessDropped = (tasks) => (process.env.DROPPED ? [] : tasks);
const root = "./node";

export default defineConfig({
  name: "shop",
  contexts: [
    aws.cloudup({ region: "us-east-1", configBase: "./state" }, unlessDropped(cloud)),
    kubernetes(
      { namespace: "default", fullDiff: true, allowEmpty: true, serverSide: !process.env.CLIENT_SIDE },
      unlessDropped(cluster),
    ),
    host.install({ root, config: import.meta.filename, environment: { A: line("install") } }, []),
    host.nodeup({ root, configBase: "./state" }, unlessDropped(node)),
  ],
});
