import type { NatGatewayAddress, NatGateway as RawGateway } from "@aws-sdk/client-ec2";
import { field, TryAgainLater } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import type { Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { idOf } from "../schemas.ts";

const FATES = { deleting: "dying", deleted: "gone", failed: "failed" } as const;

const gateways: Kind<RawGateway> = {
  resourceType: "natgateway",
  id: (gateway) => gateway.NatGatewayId,
  idFilter: "nat-gateway-id",
  fate: ({ State }) => FATES[State as keyof typeof FATES],
  // This action alone spells it `Filter`.
  describe: async (cloud, Filter) =>
    (await cloud.pages("DescribeNatGateways", { Filter, MaxResults: 1000 })).flatMap((page) => page.NatGateways ?? []),
};

const spec = {
  subnetId: field(idOf("subnet"), { immutable: true }),
  /** The id of an `ElasticIp`, or `null` for a private gateway. */
  allocationId: field(idOf("eipalloc").nullable(), { immutable: true }),
};

/**
 * Lets private subnets reach out over IPv4. The task ends once the gateway is available.
 * @example NatGateway("a", { subnetId: publicSubnet.out.id, allocationId: address.out.id })
 */
export const NatGateway: ResourceType<typeof spec> = defineResource({
  type: "NatGateway",
  kind: gateways,
  spec,
  // A public one fails, minutes later, if its VPC has no internet gateway yet.
  follows: ({ tasks }, { known }) =>
    known.allocationId === null
      ? []
      : [...tasks.values()].filter(({ type }) => type === "InternetGateway").map(({ key }) => key),
  read: (gateway) => ({ subnetId: gateway.SubnetId, allocationId: primaryOf(gateway)?.AllocationId }),

  async create(ctx, { spec: { subnetId, allocationId }, TagSpecifications, ClientToken }) {
    const reply = await ec2(ctx, "CreateNatGateway", {
      SubnetId: subnetId,
      AllocationId: allocationId ?? undefined,
      ConnectivityType: allocationId ? "public" : "private",
      TagSpecifications,
      ClientToken,
    });
    return reply.NatGateway;
  },
  repeatable: true,
  ready(_, { actual: { id, raw } }) {
    if (raw.State === "failed") throw new Error(`${id} failed: ${raw.FailureCode}: ${raw.FailureMessage}`);
    if (raw.State !== "available") throw new TryAgainLater(`${id} is ${raw.State}`);
  },

  needs: ({ SubnetId, NatGatewayAddresses = [] }) => [
    SubnetId,
    ...NatGatewayAddresses.map((each) => each.AllocationId),
  ],
  delete: (ctx, { id }) => ec2(ctx, "DeleteNatGateway", { NatGatewayId: id }),
  terraform(tf, { spec: { subnetId, allocationId }, tags }) {
    const connectivity_type = allocationId ? undefined : "private";
    return {
      id: tf.resource("aws_nat_gateway", { subnet_id: subnetId, allocation_id: allocationId, connectivity_type, tags })(
        "id",
      ),
    };
  },
});

function primaryOf({ NatGatewayAddresses }: RawGateway): NatGatewayAddress | undefined {
  return NatGatewayAddresses?.find(({ IsPrimary }) => IsPrimary !== false);
}
