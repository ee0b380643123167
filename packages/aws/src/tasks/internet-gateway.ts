import type { InternetGateway as RawGateway } from "@aws-sdk/client-ec2";
import { TryAgainLater } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import { tolerate } from "../ec2/errors.ts";
import { defineKind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { idOf } from "../schemas.ts";

const gateways = defineKind({
  resourceType: "internet-gateway",
  action: "DescribeInternetGateways",
  items: (page) => page.InternetGateways,
  id: (gateway) => gateway.InternetGatewayId,
  idFilter: "internet-gateway-id",
  pageSize: 1000,
});

const spec = { vpcId: idOf("vpc") };

/**
 * Connects a VPC to the internet.
 * @example InternetGateway("main", { vpcId: vpc.out.id })
 */
export const InternetGateway: ResourceType<typeof spec> = defineResource({
  type: "InternetGateway",
  kind: gateways,
  spec,
  read: (gateway) => ({ vpcId: vpcOf(gateway) }),
  // One that is not attached, as after an interrupted run, only needs attaching.
  diff: (changes, { actual }) => (actual?.vpcId ? changes.map((change) => ({ ...change, immutable: true })) : changes),
  async checkChanges(ctx, { spec, actual, changed }) {
    if (!changed("vpcId")) return;
    const [attached] = await ctx.services.cloud
      .table(gateways)
      .where("attachment.vpc-id", spec.vpcId, (each) => [vpcOf(each)]);
    const id = attached?.InternetGatewayId;
    if (id && id !== actual?.id) throw new Error(`${spec.vpcId} already has ${id}. To share it, give its id`);
  },

  create: async (ctx, { TagSpecifications }) =>
    (await ec2(ctx, "CreateInternetGateway", { TagSpecifications })).InternetGateway,
  updateAfterCreate: true,
  update: (ctx, { spec, actual }) =>
    tolerate(
      /AlreadyAssociated/,
      ec2(ctx, "AttachInternetGateway", { InternetGatewayId: actual.id, VpcId: spec.vpcId }),
    ),
  ready(_, { spec, actual }) {
    if (actual.vpcId !== spec.vpcId) throw new TryAgainLater(`${actual.id} is not attached to ${spec.vpcId} yet`);
  },

  needs: (gateway) => [vpcOf(gateway)],
  async delete(ctx, { id: InternetGatewayId, raw }) {
    const VpcId = vpcOf(raw);
    if (VpcId) await tolerate(/NotAttached|NotFound/, ec2(ctx, "DetachInternetGateway", { InternetGatewayId, VpcId }));
    await ec2(ctx, "DeleteInternetGateway", { InternetGatewayId });
  },
  terraform: (tf, { spec, tags }) => ({ id: tf.resource("aws_internet_gateway", { vpc_id: spec.vpcId, tags })("id") }),
});

function vpcOf({ Attachments }: RawGateway): string | undefined {
  return Attachments?.find(({ State }) => !State?.startsWith("detach"))?.VpcId;
}
