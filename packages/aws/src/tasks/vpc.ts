import type { Vpc as RawVpc, VpcAttributeName } from "@aws-sdk/client-ec2";
import { field, TryAgainLater, UNKNOWN, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { mayHaveWorked } from "../ec2/errors.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { networkCidr } from "../schemas.ts";

export const vpcs: Kind<RawVpc> = defineKind({
  resourceType: "vpc",
  action: "DescribeVpcs",
  items: (page) => page.Vpcs,
  id: (vpc) => vpc.VpcId,
  idFilter: "vpc-id",
  pageSize: 1000,
});

const spec = {
  cidr: field(networkCidr, { immutable: true }),
  /** Whether it has an IPv6 block from Amazon. */
  ipv6: z.boolean().optional(),
  dnsSupport: z.boolean().optional(),
  dnsHostnames: z.boolean().optional(),
};

/**
 * A virtual network.
 * @example Vpc("main", { cidr: "10.0.0.0/16", ipv6: true, dnsHostnames: true })
 */
export const Vpc: ResourceType<typeof spec, { cidr: string | undefined; ipv6Cidr: string | undefined }> =
  defineResource({
    type: "Vpc",
    kind: vpcs,
    spec,
    async read(vpc, { planned }, ctx) {
      const [support, hostnames] = await Promise.all([
        planned.dnsSupport === undefined ? undefined : attribute(ctx, vpc, "enableDnsSupport"),
        planned.dnsHostnames === undefined ? undefined : attribute(ctx, vpc, "enableDnsHostnames"),
      ]);
      const block = ipv6BlockOf(vpc);
      return {
        cidr: vpc.CidrBlock,
        ipv6: block !== undefined,
        ipv6Cidr: block?.cidr,
        dnsSupport: support,
        dnsHostnames: hostnames,
      };
    },
    // The block comes and goes with the field, and a dry run must not hand on the old one.
    diff: (changes, { actual }) =>
      actual && changes.some(({ path }) => path[0] === "ipv6")
        ? [...changes, { path: ["ipv6Cidr"], before: actual.ipv6Cidr, after: actual.ipv6 ? undefined : UNKNOWN }]
        : changes,

    async create(ctx, { spec, TagSpecifications }) {
      const request = { CidrBlock: spec.cidr, AmazonProvidedIpv6CidrBlock: spec.ipv6, TagSpecifications };
      return (await ec2(ctx, "CreateVpc", request)).Vpc;
    },
    updateAfterCreate: true,
    async update(ctx, { spec, actual: { id: VpcId, raw }, changed }) {
      // EC2 takes one attribute a call.
      if (changed("dnsSupport"))
        await ec2(ctx, "ModifyVpcAttribute", { VpcId, EnableDnsSupport: { Value: spec.dnsSupport } });
      if (changed("dnsHostnames"))
        await ec2(ctx, "ModifyVpcAttribute", { VpcId, EnableDnsHostnames: { Value: spec.dnsHostnames } });
      if (!changed("ipv6")) return;
      if (spec.ipv6)
        await ec2(ctx, "AssociateVpcCidrBlock", { VpcId, AmazonProvidedIpv6CidrBlock: true }).catch(letReadsCatchUp);
      else await ec2(ctx, "DisassociateVpcCidrBlock", { AssociationId: ipv6BlockOf(raw)?.associationId });
    },
    ready(_, { spec, actual }) {
      if (actual.raw.State === "pending") throw new TryAgainLater(`${actual.id} is pending`);
      if (spec.ipv6 && !actual.ipv6Cidr) throw new TryAgainLater(`${actual.id} has no IPv6 block yet`);
    },
    delete: (ctx, { id }) => ec2(ctx, "DeleteVpc", { VpcId: id }),

    outputs: { cidr: ({ cidr }) => cidr, ipv6Cidr: ({ ipv6Cidr }) => ipv6Cidr },
    terraform(tf, { spec, tags }) {
      const vpc = tf.resource("aws_vpc", {
        cidr_block: spec.cidr,
        assign_generated_ipv6_cidr_block: spec.ipv6,
        enable_dns_support: spec.dnsSupport,
        enable_dns_hostnames: spec.dnsHostnames,
        tags,
      });
      return { id: vpc("id"), cidr: spec.cidr, ipv6Cidr: spec.ipv6 ? vpc("ipv6_cidr_block") : undefined };
    },
  });

/** A second request would get a second block. */
function letReadsCatchUp(error: Error): never {
  throw mayHaveWorked(error) ? new TryAgainLater(error.message, { after: 10_000 }) : error;
}

/** A VPC's IPv6 block from Amazon. It has a `cidr` once the association is complete. */
export function ipv6BlockOf(vpc: RawVpc): { associationId?: string; cidr?: string } | undefined {
  const block = vpc.Ipv6CidrBlockAssociationSet?.find(
    ({ Ipv6Pool = "Amazon", Ipv6CidrBlockState }) =>
      Ipv6Pool === "Amazon" && Ipv6CidrBlockState?.State?.startsWith("associat"),
  );
  const isComplete = block?.Ipv6CidrBlockState?.State === "associated";
  return block && { associationId: block.AssociationId, cidr: isComplete ? block.Ipv6CidrBlock : undefined };
}

async function attribute(
  ctx: Ec2Context,
  { VpcId }: RawVpc,
  Attribute: VpcAttributeName,
): Promise<boolean | undefined> {
  const reply = await ec2(ctx, "DescribeVpcAttribute", { VpcId, Attribute });
  return (Attribute === "enableDnsSupport" ? reply.EnableDnsSupport : reply.EnableDnsHostnames)?.Value;
}
