export { install } from "./install.ts";
export type { InstallOptions } from "./options.ts";
