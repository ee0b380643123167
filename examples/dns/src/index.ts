export { ARecord } from "./a-record.ts";
export { type DnsOptions, dns } from "./context.ts";
export type { Dns } from "./zone.ts";
