import { type Context, defineTask, z } from "@taskwright/core";
import type { Services } from "./client.ts";

export const AcmeItem = defineTask({
  type: "AcmeItem",
  // The engine compares each of these fields with the field of that name in what `find` returns.
  spec: { value: z.string() },
  find: (ctx: Context<Services>, { name }) => ctx.services.client.get(name),
  // One function for each target. A dry run calls none of them.
  render: {
    "acme-name": ({ services: { client } }, { name, spec, actual }) =>
      actual ? client.update(actual, spec) : client.create(name, spec),
  },
  // Only what `owned` lists is ever deleted.
  owned: (ctx) => ctx.services.client.listOurs(),
  delete: (ctx, { actual }) => ctx.services.client.delete(actual),
  outputs: { id: (item) => item.id },
});
