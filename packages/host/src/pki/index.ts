export { IssueCert, type IssueCertOutputs } from "./issue-cert.ts";
export { KubeConfig } from "./kube-config.ts";
