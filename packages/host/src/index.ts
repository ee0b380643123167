export { local } from "./local.ts";
export { type NodeupOptions, nodeup } from "./nodeup.ts";
export type { HostServices } from "./services.ts";
export { Directory } from "./tasks/directory.ts";
export { File } from "./tasks/file.ts";
