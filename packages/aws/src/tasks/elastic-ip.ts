import { TryAgainLater } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import { codeOf } from "../ec2/errors.ts";
import { defineKind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";

const addresses = defineKind({
  resourceType: "elastic-ip",
  action: "DescribeAddresses",
  items: (page) => page.Addresses,
  id: (address) => address.AllocationId,
  idFilter: "allocation-id",
});

/**
 * A public IPv4 address. Its `id` is the allocation's.
 * @example ElasticIp("nat-a")
 */
export const ElasticIp: ResourceType<Record<never, never>, { publicIp: string | undefined }> = defineResource({
  type: "ElasticIp",
  kind: addresses,
  spec: {},
  read: (address) => ({ publicIp: address.PublicIp }),
  create: (ctx, { TagSpecifications }) => ec2(ctx, "AllocateAddress", { Domain: "vpc", TagSpecifications }),
  async delete(ctx, { id, raw }) {
    const inUse = new TryAgainLater(
      `${id} is still in use by ${raw.InstanceId || raw.NetworkInterfaceId || "an interface"}`,
    );
    // In a default VPC, EC2 would take it from the instance without a word.
    if (raw.InstanceId) throw inUse;
    await ec2(ctx, "ReleaseAddress", { AllocationId: id }).catch((error) => {
      // These are how EC2 refuses an address that a NAT gateway has not let go of yet. Neither means that it is gone.
      const code = codeOf(error);
      const isHeld = code === "InvalidNetworkInterfaceID.NotFound" || (raw.AssociationId && code === "AuthFailure");
      throw isHeld ? inUse : error;
    });
  },
  outputs: { publicIp: ({ publicIp }) => publicIp },
  terraform(tf, { tags }) {
    const address = tf.resource("aws_eip", { domain: "vpc", tags });
    return { id: address("allocation_id"), publicIp: address("public_ip") };
  },
});
