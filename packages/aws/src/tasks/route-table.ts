import type { RouteTable as RawRouteTable } from "@aws-sdk/client-ec2";
import { field } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { idOf } from "../schemas.ts";

export const routeTables: Kind<RawRouteTable> = defineKind({
  resourceType: "route-table",
  action: "DescribeRouteTables",
  items: (page) => page.RouteTables,
  id: (table) => table.RouteTableId,
  idFilter: "route-table-id",
  pageSize: 100,
});

const spec = { vpcId: field(idOf("vpc"), { immutable: true }) };

/**
 * A table for `Route` tasks to fill, and `RouteTableAssociation` tasks to give to subnets.
 * @example RouteTable("public", { vpcId: vpc.out.id })
 */
export const RouteTable: ResourceType<typeof spec> = defineResource({
  type: "RouteTable",
  kind: routeTables,
  spec,
  read: (table) => ({ vpcId: table.VpcId }),
  create: async (ctx, { spec, TagSpecifications, ClientToken }) =>
    (await ec2(ctx, "CreateRouteTable", { VpcId: spec.vpcId, TagSpecifications, ClientToken })).RouteTable,
  repeatable: true,
  needs: (table) => [table.VpcId],
  delete: (ctx, { id }) => ec2(ctx, "DeleteRouteTable", { RouteTableId: id }),
  terraform: (tf, { spec, tags }) => ({ id: tf.resource("aws_route_table", { vpc_id: spec.vpcId, tags })("id") }),
});
