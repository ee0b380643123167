import type { Route as RawRoute, RouteTable as RawTable } from "@aws-sdk/client-ec2";
import { defineTask, diffFields, field, type SpecInput, type TaskType } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { claims } from "../resource/claims.ts";
import type { Ec2Services } from "../resource/definition.ts";
import { checkName } from "../resource/marks.ts";
import { canonicalCidr, checked, idOf, isIpv4Cidr, isIpv6Cidr } from "../schemas.ts";
import { describe } from "../terraform/target.ts";
import { routeTables } from "./route-table.ts";
import {
  chosenTarget,
  destinationField,
  TARGET_FIELDS,
  TARGETS,
  type Targets,
  targetSchemas,
  targetsOf,
} from "./route-targets.ts";

const destination = checked(
  (value) => isIpv4Cidr(value) || isIpv6Cidr(value) || /^pl-[0-9a-f]+$/.test(value),
  "an IPv4 or IPv6 block, or the id of a prefix list",
).transform(canonicalCidr);

const spec = {
  routeTableId: field(idOf("rtb"), { immutable: true }),
  destination: field(destination, { immutable: true }),
  ...targetSchemas,
};

type State = Targets & { readonly routeTableId: string; readonly destination: string; readonly isOurs: boolean };

/**
 * Sends a destination's traffic to one target. The table's other routes stay.
 * @example Route("out", { routeTableId: table.out.id, destination: "0.0.0.0/0", gatewayId: gateway.out.id })
 */
export const Route: TaskType<Ec2Services, SpecInput<typeof spec>> = defineTask({
  type: "Route",
  spec,
  normalizeName: checkName,
  checkSpec({ planned }) {
    const given = TARGET_FIELDS.filter((name) => planned[name] !== undefined);
    if (given.length !== 1)
      throw new Error(`give exactly one of ${(given.length > 0 ? given : TARGET_FIELDS).join(", ")}`);
  },

  async find(ctx: Ec2Context, { key, spec }): Promise<State | undefined> {
    for (const { parentId, slot } of await claims(ctx).of(key)) {
      const state = await stateAt(ctx, parentId, slot, true);
      if (state) return state;
    }
    const { routeTableId, destination } = spec;
    // If another task has it, this one is either renamed from that or refused.
    return (await claims(ctx).holder(routeTableId, destination))
      ? undefined
      : stateAt(ctx, routeTableId, destination, false);
  },
  diff(_, { planned, actual }) {
    const changes = diffFields(spec, planned, actual);
    if (!actual || !changes.some(({ immutable }) => !immutable)) return changes;
    const former = TARGET_FIELDS.filter((name) => actual[name] !== undefined && planned[name] === undefined);
    return [...changes, ...former.map((name) => ({ path: [name], before: actual[name] }))];
  },
  async checkChanges(ctx, { key, spec: { routeTableId, destination }, actual }) {
    const place = `the route to ${destination} in ${routeTableId}`;
    const holder = await claims(ctx).holder(routeTableId, destination);
    if (!actual && holder && holder !== key)
      throw new Error(`${place} belongs to ${holder}. If that was renamed, set renamedFrom`);
    if (actual?.isOurs === false || (!actual && !holder && (await stateAt(ctx, routeTableId, destination, false)))) {
      throw new Error(`${place} is not ours, and is left as it is. Delete it to let this task make its own`);
    }
  },

  render: {
    async aws(ctx, { key, spec, actual }) {
      const { routeTableId, destination } = spec;
      const [target, id] = chosenTarget(spec);
      const request = {
        RouteTableId: routeTableId,
        [destinationField(destination).ec2]: destination,
        [TARGETS[target].ec2]: id,
      };
      const write = (): Promise<unknown> => ec2(ctx, actual ? "ReplaceRoute" : "CreateRoute", request);
      const claim = { key, parentId: routeTableId, slot: destination };
      await ctx.services.cloud.table(routeTables).writing(routeTableId, () => claims(ctx).take(ctx, claim, write));
    },
    terraform: (ctx, task) =>
      describe(ctx, task, (tf, spec) => {
        const [target, id] = chosenTarget(spec);
        const lookUp = (): string => tf.data("aws_instance", { instance_id: id })("network_interface_id");
        tf.resource("aws_route", {
          route_table_id: spec.routeTableId,
          [destinationField(spec.destination).terraform]: spec.destination,
          // The provider takes an instance only as its interface.
          [TARGETS[target].terraform]:
            target === "instanceId" ? tf.sibling(id, "aws_instance", "primary_network_interface_id", lookUp) : id,
        });
        return undefined;
      }),
  },
  rename: (ctx, { key }, from) => claims(ctx).rename(ctx, `Route/${from}`, key),

  owned: (ctx) =>
    claims(ctx).owned(ctx, "Route", async ({ parentId, slot }) => {
      const table = await tableOf(ctx, parentId, false);
      return table && [parentId, ...Object.values(targetsOf(routeTo(table, slot)))];
    }),
  async delete(ctx, { key }) {
    for (const claim of await claims(ctx).of(key)) {
      const { parentId, slot } = claim;
      const table = await tableOf(ctx, parentId, true);
      if (!table) continue;
      const request = { RouteTableId: parentId, [destinationField(slot).ec2]: slot };
      const remove = (): Promise<unknown> =>
        ctx.services.cloud.table(routeTables).writing(parentId, () => ec2(ctx, "DeleteRoute", request));
      await claims(ctx).retire(ctx, claim, table, routeTo(table, slot) && remove);
    }
  },
});

function tableOf(ctx: Ec2Context, id: string, fresh: boolean): Promise<RawTable | undefined> {
  return ctx.services.cloud.table(routeTables).byId(id, fresh);
}

/** A propagated route gives way to a static one, so it does not count. */
function routeTo({ Routes }: RawTable, destination: string): RawRoute | undefined {
  const name = destinationField(destination).ec2;
  return Routes?.find(
    (route) => route.Origin !== "EnableVgwRoutePropagation" && canonicalCidr(route[name] ?? "") === destination,
  );
}

async function stateAt(
  ctx: Ec2Context,
  routeTableId: string,
  destination: string,
  isOurs: boolean,
): Promise<State | undefined> {
  const table = await tableOf(ctx, routeTableId, ctx.attempt > 1);
  const route = table && routeTo(table, destination);
  return route && { routeTableId, destination, isOurs, ...targetsOf(route) };
}
