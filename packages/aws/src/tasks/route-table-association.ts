import type { RouteTableAssociation as RawAssociation, RouteTable as RawTable } from "@aws-sdk/client-ec2";
import { defineTask, field, type SpecInput, type TaskType } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import type { Tagged } from "../ec2/kind.ts";
import { type Claim, claims } from "../resource/claims.ts";
import type { Ec2Services } from "../resource/definition.ts";
import { checkName } from "../resource/marks.ts";
import { idOf } from "../schemas.ts";
import { describe } from "../terraform/target.ts";
import { routeTables } from "./route-table.ts";
import { subnets } from "./subnet.ts";

const TYPE = "RouteTableAssociation";

const spec = { subnetId: field(idOf("subnet"), { immutable: true }), routeTableId: idOf("rtb") };

interface State {
  readonly id: string;
  readonly subnetId: string;
  readonly routeTableId: string;
}

/**
 * Gives a subnet a route table.
 * @example RouteTableAssociation("a", { subnetId: subnet.out.id, routeTableId: table.out.id })
 */
export const RouteTableAssociation: TaskType<Ec2Services, SpecInput<typeof spec>> = defineTask({
  type: TYPE,
  spec,
  normalizeName: checkName,

  async find(ctx: Ec2Context, { key, spec }): Promise<State | undefined> {
    for (const { slot } of await claims(ctx).of(key)) {
      const state = await stateOf(ctx, slot, ctx.attempt > 1);
      if (state) return state;
    }
    // If another task has it, this one is either renamed from that or refused.
    const holder = await holderOf(ctx, spec);
    return holder ? undefined : stateOf(ctx, spec.subnetId, ctx.attempt > 1);
  },
  async checkChanges(ctx, { key, spec, actual }) {
    const holder = await holderOf(ctx, spec);
    if (!actual && holder && holder !== key) {
      throw new Error(`the association of ${spec.subnetId} belongs to ${holder}. If that was renamed, set renamedFrom`);
    }
    if (!actual || holder || (await claims(ctx).of(key)).length > 0 || (await isOurs(ctx, spec.subnetId))) return;
    throw new Error(
      `${spec.subnetId} is shared, and someone else gave it ${actual.routeTableId}. That is left as it is`,
    );
  },

  render: {
    async aws(ctx, { key, spec: { subnetId, routeTableId: RouteTableId }, actual }) {
      const tables = ctx.services.cloud.table(routeTables);
      const write = async (): Promise<void> => {
        if (actual) {
          const request = { AssociationId: actual.id, RouteTableId };
          await tables.writing(actual.routeTableId, () => ec2(ctx, "ReplaceRouteTableAssociation", request));
        } else await ec2(ctx, "AssociateRouteTable", { SubnetId: subnetId, RouteTableId });
      };
      // A table has too few tags for all its subnets, but a shared subnet is not ours to tag.
      const parentId = (await isOurs(ctx, subnetId)) ? subnetId : RouteTableId;
      await tables.writing(RouteTableId, () => claims(ctx).take(ctx, { key, parentId, slot: subnetId }, write));
    },
    terraform: (ctx, task) =>
      describe(ctx, task, (tf, { subnetId, routeTableId }) => {
        tf.resource("aws_route_table_association", { subnet_id: subnetId, route_table_id: routeTableId });
        return undefined;
      }),
  },
  rename: (ctx, { key }, from) => claims(ctx).rename(ctx, `${TYPE}/${from}`, key),

  owned: (ctx) =>
    claims(ctx).owned(ctx, TYPE, async (claim) => {
      const [parent, state] = await Promise.all([parentOf(ctx, claim, false), stateOf(ctx, claim.slot, false)]);
      return parent && [claim.parentId, claim.slot, state?.routeTableId];
    }),
  async delete(ctx, { key }) {
    for (const claim of await claims(ctx).of(key)) {
      const [parent, state] = await Promise.all([parentOf(ctx, claim, true), stateOf(ctx, claim.slot, true)]);
      if (!parent) continue;
      // A shared subnet that has moved to another table was moved by someone else.
      const isClaimed = state && [state.subnetId, state.routeTableId].includes(claim.parentId);
      await claims(ctx).retire(ctx, claim, parent, isClaimed ? () => disassociate(ctx, state) : undefined);
    }
  },
});

function disassociate(ctx: Ec2Context, { id, routeTableId }: State): Promise<unknown> {
  return ctx.services.cloud
    .table(routeTables)
    .writing(routeTableId, () => ec2(ctx, "DisassociateRouteTable", { AssociationId: id }));
}

function associationsOf({ Associations = [] }: RawTable): RawAssociation[] {
  return Associations.filter(({ AssociationState }) => !/^(disassociat|fail)/.test(AssociationState?.State ?? ""));
}

/** A subnet's own association. Most are with a table of ours, and those are listed already. */
async function stateOf(ctx: Ec2Context, subnetId: string, fresh: boolean): Promise<State | undefined> {
  const tables = ctx.services.cloud.table(routeTables);
  const subnetsOf = (table: RawTable): (string | undefined)[] => associationsOf(table).map(({ SubnetId }) => SubnetId);
  const listed = fresh ? undefined : (await tables.ours()).find((table) => subnetsOf(table).includes(subnetId));
  const table = listed ?? (await tables.where("association.subnet-id", subnetId, subnetsOf))[0];
  const id = table && associationsOf(table).find(({ SubnetId }) => SubnetId === subnetId)?.RouteTableAssociationId;
  return id === undefined || !table ? undefined : { id, subnetId, routeTableId: tables.idOf(table) };
}

function parentOf(
  { services: { cloud } }: Ec2Context,
  { parentId, slot }: Claim,
  fresh: boolean,
): Promise<Tagged | undefined> {
  return parentId === slot
    ? cloud.table(subnets).byId(parentId, fresh)
    : cloud.table(routeTables).byId(parentId, fresh);
}

async function holderOf(ctx: Ec2Context, { subnetId, routeTableId }: Omit<State, "id">): Promise<string | undefined> {
  return (await claims(ctx).holder(subnetId, subnetId)) ?? claims(ctx).holder(routeTableId, subnetId);
}

async function isOurs({ services: { cloud } }: Ec2Context, subnetId: string): Promise<boolean> {
  const subnet = await cloud.table(subnets).byId(subnetId);
  return subnet !== undefined && cloud.table(subnets).isOurs(subnet);
}
