import { type ContextType, defineContext, defineTarget } from "@taskwright/core";
import { ARecord } from "./a-record.ts";
import { type Dns, hostName, Zone } from "./zone.ts";
import { zonefile } from "./zonefile.ts";

export interface DnsOptions {
  readonly zone: string;
  /** The URL of the provider's API. */
  readonly api: string;
}

/** The records of one zone. */
export const dns: ContextType<Dns, DnsOptions> = defineContext<Dns, DnsOptions>({
  kind: "dns",
  targets: [defineTarget({ name: "dns" }), zonefile],
  types: [ARecord],
  services: ({ zone, api }, { configName, contextName }) => ({
    zone: () => new Zone(api, hostName(zone), `${configName}/${contextName}`),
  }),
});
