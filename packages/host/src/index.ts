export * from "./accounts/index.ts";
export * from "./install/index.ts";
export { local } from "./local.ts";
export * from "./nodeup.ts";
export * from "./packages/index.ts";
export * from "./pki/index.ts";
export { Root } from "./root/root.ts";
export type { HostServices } from "./services.ts";
export * from "./tasks/index.ts";
