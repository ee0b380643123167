export { NodeConfig, type NodeConfigOutputs, type NodeConfigSpec } from "./node-config.ts";
export { type NodeUserDataOptions, nodeUserData } from "./user-data.ts";
