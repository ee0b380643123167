import { type Context, defineTask, z } from "@taskwright/core";
import { type Dns, hostName } from "./zone.ts";
import { zonefile } from "./zonefile.ts";

/** Points a name at an IPv4 address. */
export const ARecord = defineTask({
  type: "ARecord",
  spec: { address: z.ipv4(), ttl: z.int().positive().default(300) },
  normalizeName: hostName,
  find: (ctx: Context<Dns>, { name }) => ctx.services.zone.find(name),
  render: {
    dns: ({ services: { zone } }, { name, spec, actual }) =>
      actual ? zone.update(actual.id, spec) : zone.create(name, spec),
    zonefile: (ctx, { name, spec }) => ctx.resolve(zonefile).add(ctx.services.zone.name, name, spec),
  },
  delete: (ctx, { actual }) => ctx.services.zone.delete(actual.id),
  owned: (ctx) => ctx.services.zone.listOurs(),
  outputs: { fqdn: (record) => record.fqdn, address: (record) => record.address },
});
