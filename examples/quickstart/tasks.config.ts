import { defineConfig, text } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
import { KubeObject, kubernetes, manifests } from "@taskwright/kubernetes";
import { proxyFiles } from "./host.ts";

const service = KubeObject(
  {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name: "web" },
    spec: { selector: { app: "web" }, ports: [{ port: 80, targetPort: "http" }] },
  },
  { outputs: { ip: "spec.clusterIP" } },
);

// The cluster picks the address, so this file waits for the Service.
const upstream = File("/etc/nginx/conf.d/upstream.conf", {
  contents: text`upstream shop { server ${service.out.ip}:80; }\n`,
  mode: 0o644,
});

export default defineConfig({
  name: "shop",
  contexts: [
    // With forceConflicts, the config wins over a hand edit.
    kubernetes({ namespace: "shop", forceConflicts: true }, [manifests("./deploy"), service]),
    nodeup({ root: "./node" }, [...proxyFiles, upstream]),
  ],
});
