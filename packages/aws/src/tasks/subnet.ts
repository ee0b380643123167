import type { Subnet as RawSubnet, SubnetIpv6CidrBlockAssociation } from "@aws-sdk/client-ec2";
import { field, Ref, TryAgainLater, UNKNOWN, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { canonicalCidr, checked, idOf, ipv6Subnet, isIpv6Cidr, networkCidr } from "../schemas.ts";
import { ipv6BlockOf, vpcs } from "./vpc.ts";

export const subnets: Kind<RawSubnet> = defineKind({
  resourceType: "subnet",
  action: "DescribeSubnets",
  items: (page) => page.Subnets,
  id: (subnet) => subnet.SubnetId,
  idFilter: "subnet-id",
  pageSize: 1000,
});

const NTH_BLOCK = /^\/64#(\d{1,3})$/;

const spec = {
  vpcId: field(idOf("vpc"), { immutable: true }),
  zone: field(z.string().min(1), { immutable: true }),
  /** Without it, the subnet has IPv6 alone. */
  cidr: field(networkCidr.optional(), { immutable: true }),
  /** A block, or `/64#N` for the Nth /64 of the VPC's. It can be added later, but not changed. */
  ipv6Cidr: checked(
    (value) => isIpv6Cidr(value) || Number(NTH_BLOCK.exec(value)?.[1]) < 256,
    "an IPv6 block, or /64#0 to /64#255",
  )
    .transform(canonicalCidr)
    .optional(),
  mapPublicIp: z.boolean().optional(),
  assignIpv6: z.boolean().optional(),
};

const ATTRIBUTES = {
  mapPublicIp: "MapPublicIpOnLaunch",
  assignIpv6: "AssignIpv6AddressOnCreation",
} as const;

type Outputs = Record<"vpcId" | "zone" | "cidr" | "ipv6Cidr", string | undefined>;

/**
 * A range of a VPC's addresses in one zone.
 * @example Subnet("a", { vpcId: vpc.out.id, zone: "us-east-1a", cidr: "10.0.1.0/24", ipv6Cidr: "/64#1" })
 */
export const Subnet: ResourceType<typeof spec, Outputs> = defineResource({
  type: "Subnet",
  kind: subnets,
  spec,
  checkSpec({ planned: { cidr, ipv6Cidr, assignIpv6 } }) {
    if (cidr === undefined && ipv6Cidr === undefined) throw new Error("cidr is required, or ipv6Cidr for IPv6 alone");
    if (ipv6Cidr === undefined && assignIpv6 === true) throw new Error("assignIpv6 needs an ipv6Cidr");
  },
  read: (subnet) => ({
    vpcId: subnet.VpcId,
    zone: subnet.AvailabilityZone,
    cidr: subnet.CidrBlock,
    ipv6Cidr: ipv6Of(subnet)?.Ipv6CidrBlock,
    mapPublicIp: subnet.MapPublicIpOnLaunch ?? false,
    assignIpv6: subnet.AssignIpv6AddressOnCreation ?? false,
  }),
  async diff(changes, { known, actual }, ctx) {
    if (!actual?.vpcId || !changes.some(({ path }) => path[0] === "ipv6Cidr")) return changes;
    const before = actual.ipv6Cidr;
    const after = (known.ipv6Cidr && (await blockFor(ctx, actual.vpcId, known.ipv6Cidr))) ?? UNKNOWN;
    const others = changes.filter(({ path }) => path[0] !== "ipv6Cidr");
    if (before === after) return others;
    return [...others, { path: ["ipv6Cidr"], before, after, ...(before && { immutable: true }) }];
  },
  async checkChanges(ctx, { key, known, changed }) {
    if (!changed("ipv6Cidr") || !NTH_BLOCK.test(known.ipv6Cidr ?? "")) return;
    const written = ctx.tasks.get(key)?.spec.vpcId;
    const vpc = written instanceof Ref && written.origin.kind === "output" ? written.origin.task : undefined;
    // A dry run does not see the block that its VPC is about to get.
    if (vpc?.type === "Vpc" ? vpc.spec.ipv6 : written instanceof Ref) return;
    if (!known.vpcId || !(await blockFor(ctx, known.vpcId, known.ipv6Cidr as string)))
      throw noBlock(known.vpcId ?? vpc?.key);
  },

  async create(ctx, { spec, TagSpecifications }) {
    const reply = await ec2(ctx, "CreateSubnet", {
      VpcId: spec.vpcId,
      AvailabilityZone: spec.zone,
      CidrBlock: spec.cidr,
      Ipv6CidrBlock: spec.ipv6Cidr && (await requireBlock(ctx, spec.vpcId, spec.ipv6Cidr)),
      Ipv6Native: spec.cidr === undefined || undefined,
      TagSpecifications,
    });
    return reply.Subnet;
  },
  repeatable: true,
  updateAfterCreate: true,
  async update(ctx, { spec, actual: { id: SubnetId, raw }, changed }) {
    if (spec.ipv6Cidr && changed("ipv6Cidr")) {
      await ec2(ctx, "AssociateSubnetCidrBlock", {
        SubnetId,
        Ipv6CidrBlock: await requireBlock(ctx, spec.vpcId, spec.ipv6Cidr),
      });
    }
    if (changed("assignIpv6") && spec.assignIpv6 && !hasIpv6(raw)) {
      await ctx.wait("its IPv6 block", ctx.services.cloud.table(subnets).until(SubnetId, hasIpv6, ctx.signal));
    }
    // EC2 takes one attribute a call.
    for (const name of Object.keys(ATTRIBUTES) as (keyof typeof ATTRIBUTES)[]) {
      if (changed(name))
        await ec2(ctx, "ModifySubnetAttribute", { SubnetId, [ATTRIBUTES[name]]: { Value: spec[name] } });
    }
  },
  ready(_, { spec, actual: { id, raw } }) {
    if (raw.State === "pending" || (spec.ipv6Cidr && !hasIpv6(raw))) throw new TryAgainLater(`${id} is pending`);
  },
  needs: (subnet) => [subnet.VpcId],
  delete: (ctx, { id }) => ec2(ctx, "DeleteSubnet", { SubnetId: id }),

  outputs: {
    vpcId: ({ vpcId }) => vpcId,
    zone: ({ zone }) => zone,
    cidr: ({ cidr }) => cidr,
    ipv6Cidr: ({ ipv6Cidr }) => ipv6Cidr,
  },
  terraform(tf, { spec, tags }) {
    const index = NTH_BLOCK.exec(spec.ipv6Cidr ?? "")?.[1];
    const ofVpc = (): string => tf.sibling(spec.vpcId, "aws_vpc", "ipv6_cidr_block");
    const subnet = tf.resource("aws_subnet", {
      vpc_id: spec.vpcId,
      availability_zone: spec.zone,
      cidr_block: spec.cidr,
      ipv6_cidr_block: index === undefined ? spec.ipv6Cidr : tf.call("cidrsubnet", ofVpc(), 8, Number(index)),
      ipv6_native: spec.cidr === undefined || undefined,
      // EC2 turns this on for a subnet with IPv6 alone, where the provider would turn it off.
      enable_resource_name_dns_aaaa_record_on_launch: spec.cidr === undefined || undefined,
      map_public_ip_on_launch: spec.mapPublicIp,
      assign_ipv6_address_on_creation: spec.assignIpv6 ?? (spec.cidr === undefined || undefined),
      tags,
    });
    const { vpcId, zone, cidr } = spec;
    return {
      id: subnet("id"),
      vpcId,
      zone,
      cidr,
      ipv6Cidr: index === undefined ? spec.ipv6Cidr : subnet("ipv6_cidr_block"),
    };
  },
});

function ipv6Of({ Ipv6CidrBlockAssociationSet: blocks }: RawSubnet): SubnetIpv6CidrBlockAssociation | undefined {
  return blocks?.find(({ Ipv6CidrBlockState }) => !/^(disassociat|fail)/.test(Ipv6CidrBlockState?.State ?? ""));
}

function hasIpv6(subnet: RawSubnet | undefined): boolean {
  const block = subnet && ipv6Of(subnet);
  return block !== undefined && block.Ipv6CidrBlockState?.State !== "associating";
}

/** The block that `/64#N` means, if the VPC has one. */
async function blockFor(ctx: Ec2Context, vpcId: string, wanted: string): Promise<string | undefined> {
  const index = NTH_BLOCK.exec(wanted)?.[1];
  if (index === undefined) return wanted;
  const vpc = await ctx.services.cloud.table(vpcs).byId(vpcId, ctx.attempt > 1);
  const block = vpc && ipv6BlockOf(vpc);
  if (block && !block.cidr) throw new TryAgainLater(`${vpcId} has no IPv6 block yet`);
  return block?.cidr && ipv6Subnet(block.cidr, 64, Number(index));
}

function noBlock(vpc: string | undefined): Error {
  return new Error(`/64#N is part of the VPC's IPv6 block, and ${vpc} has none. Set ipv6 on the Vpc`);
}

async function requireBlock(ctx: Ec2Context, vpcId: string, wanted: string): Promise<string> {
  const block = await blockFor(ctx, vpcId, wanted);
  if (!block) throw noBlock(vpcId);
  return block;
}
