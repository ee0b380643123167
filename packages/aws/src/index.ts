export { aws, type CloudupOptions, cloudup } from "./cloudup.ts";
export type { Cloud } from "./ec2/cloud.ts";
export type { CloudServices, Cluster } from "./services.ts";
export * from "./tasks/compute.ts";
export * from "./tasks/network.ts";
export { expression } from "./terraform/expression.ts";
export { block } from "./terraform/hcl.ts";
export type { Module } from "./terraform/module.ts";
export { describe as renderTerraform, terraform } from "./terraform/target.ts";
