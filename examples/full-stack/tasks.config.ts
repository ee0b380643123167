import { cloudup, LaunchTemplate, NodeConfig, nodeUserData, Subnet, Vpc } from "@taskwright/aws";
import { defineConfig, derive, text } from "@taskwright/core";
import { File, IssueCert, install, KubeConfig, nodeup } from "@taskwright/host";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
import { Keypair } from "@taskwright/stores";

// A real fleet has s3://bucket/prefix here, and no root.
const configBase = "./state";
const root = "./node";

// The cloud: a network, a CA, and how to launch a node.
const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
const a = Subnet("a", { vpcId: vpc.out.id, cidr: "10.0.1.0/24", zone: "us-east-1a" });
const b = Subnet("b", { vpcId: vpc.out.id, cidr: "10.0.2.0/24", zone: "us-east-1b" });
const ca = Keypair("ca", { usage: "ca", subject: "Shop CA" });
const web = NodeConfig("web", { values: { workers: 4, subnets: [a.out.id, b.out.id] } });
const template = LaunchTemplate("web", {
  instanceType: "t3.small",
  userData: nodeUserData({ group: web.name, config: "/opt/shop/tasks.config.ts" }),
});

// A node: its own key and certificate, a kubeconfig made of them, and what the cloud has told it.
const identity = IssueCert("/etc/shop/pki/node", { usage: "client", signer: ca.out.name, subject: "web" });
const kubeconfig = KubeConfig("/etc/shop/kubeconfig", {
  server: "https://api.shop.example",
  ca: ca.out.certificate,
  certificate: identity.out.certificate,
  privateKey: identity.out.privateKey,
});
const settings = File("/etc/shop/node.json", { contents: derive(web.out.values, JSON.stringify) });
const motd = File("/etc/motd", { contents: text`This node belongs to ${vpc.out.id}\n` });

// The cluster learns the same ids.
const network = KubeObject({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "network" },
  data: { subnets: text`${a.out.id},${b.out.id}` },
});

export default defineConfig({
  name: "shop",
  contexts: [
    cloudup({ region: "us-east-1", configBase }, [vpc, a, b, ca, web, template]),
    install({ root, config: import.meta.filename, group: web.name }, []),
    nodeup({ root, configBase }, [identity, kubeconfig, settings, motd]),
    kubernetes({ namespace: "default", fullDiff: true }, [network]),
  ],
});
