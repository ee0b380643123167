import { field } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import { defineKind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { idOf } from "../schemas.ts";

const gateways = defineKind({
  resourceType: "egress-only-internet-gateway",
  action: "DescribeEgressOnlyInternetGateways",
  items: (page) => page.EgressOnlyInternetGateways,
  id: (gateway) => gateway.EgressOnlyInternetGatewayId,
  pageSize: 255,
});

const spec = { vpcId: field(idOf("vpc"), { immutable: true }) };

/**
 * Lets IPv6 traffic out of a VPC, and none in.
 * @example EgressOnlyInternetGateway("main", { vpcId: vpc.out.id })
 */
export const EgressOnlyInternetGateway: ResourceType<typeof spec> = defineResource({
  type: "EgressOnlyInternetGateway",
  kind: gateways,
  spec,
  read: (gateway) => ({ vpcId: gateway.Attachments?.[0]?.VpcId }),
  async create(ctx, { spec, TagSpecifications, ClientToken }) {
    const request = { VpcId: spec.vpcId, TagSpecifications, ClientToken };
    return (await ec2(ctx, "CreateEgressOnlyInternetGateway", request)).EgressOnlyInternetGateway;
  },
  repeatable: true,
  needs: (gateway) => [gateway.Attachments?.[0]?.VpcId],
  delete: (ctx, { id }) => ec2(ctx, "DeleteEgressOnlyInternetGateway", { EgressOnlyInternetGatewayId: id }),
  terraform: (tf, { spec, tags }) => ({
    id: tf.resource("aws_egress_only_internet_gateway", { vpc_id: spec.vpcId, tags })("id"),
  }),
});
