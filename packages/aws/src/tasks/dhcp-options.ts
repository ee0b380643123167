import { setTimeout as sleep } from "node:timers/promises";
import type { DhcpOptions as RawOptions, Tag } from "@aws-sdk/client-ec2";
import { field, TryAgainLater, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { tolerate } from "../ec2/errors.ts";
import { defineKind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { Found, ResourceType } from "../resource/definition.ts";
import { PREFIX, tagList, tagOf } from "../resource/marks.ts";
import { idOf } from "../schemas.ts";
import { vpcs } from "./vpc.ts";

const optionSets = defineKind({
  resourceType: "dhcp-options",
  action: "DescribeDhcpOptions",
  items: (page) => page.DhcpOptions,
  id: (options) => options.DhcpOptionsId,
  idFilter: "dhcp-options-id",
  pageSize: 1000,
});

/** Holds the VPC that we gave these options to, and the options that it had before. */
const REPLACED = `${PREFIX}replaced`;

const servers = field(
  z
    .array(z.string().regex(/^[^\s,]+$/, "expected one server"))
    .min(1)
    .max(8)
    .optional(),
  { immutable: true },
);

const spec = {
  /** The VPC that uses them. */
  vpcId: idOf("vpc").optional(),
  domainName: field(z.string().min(1).optional(), { immutable: true }),
  /** Addresses, or `AmazonProvidedDNS`. */
  domainNameServers: servers,
  ntpServers: servers,
};

/**
 * What DHCP tells a VPC's machines.
 * @example DhcpOptions("main", { vpcId: vpc.out.id, domainName: "shop.internal", domainNameServers: ["AmazonProvidedDNS"] })
 */
export const DhcpOptions: ResourceType<typeof spec> = defineResource({
  type: "DhcpOptions",
  kind: optionSets,
  spec,
  checkSpec({ planned: { domainName, domainNameServers, ntpServers } }) {
    if (!domainName && !domainNameServers && !ntpServers)
      throw new Error("give domainName, domainNameServers or ntpServers");
  },
  async read(options, { known: { vpcId } }, ctx) {
    const vpc = vpcId === undefined ? undefined : await ctx.services.cloud.table(vpcs).byId(vpcId, ctx.attempt > 1);
    return {
      vpcId: vpc?.DhcpOptionsId === options.DhcpOptionsId ? vpcId : undefined,
      domainName: valuesOf(options, "domain-name")?.join(" "),
      domainNameServers: valuesOf(options, "domain-name-servers")?.flatMap(splitAtCommas),
      ntpServers: valuesOf(options, "ntp-servers")?.flatMap(splitAtCommas),
    };
  },

  async create(ctx, { spec: { domainName, domainNameServers, ntpServers }, TagSpecifications }) {
    const wanted = {
      "domain-name": domainName && [domainName],
      "domain-name-servers": domainNameServers,
      "ntp-servers": ntpServers,
    };
    const DhcpConfigurations = Object.entries(wanted).flatMap(([Key, Values]) => (Values ? { Key, Values } : []));
    const { DhcpOptions: options } = await ec2(ctx, "CreateDhcpOptions", { DhcpConfigurations, TagSpecifications });
    if (options?.DhcpOptionsId && !options.Tags?.length)
      await tagLate(ctx, options.DhcpOptionsId, TagSpecifications[0]?.Tags);
    return options;
  },
  updateAfterCreate: true,
  async update(ctx, { spec, actual }) {
    const vpcId = spec.vpcId as string;
    await withdraw(ctx, actual, vpcId);
    const before = (await ctx.services.cloud.table(vpcs).byId(vpcId))?.DhcpOptionsId ?? "default";
    if (before === actual.id) return;
    await ec2(ctx, "CreateTags", { Resources: [actual.id], Tags: tagList({ [REPLACED]: `${vpcId} ${before}` }) });
    await associate(ctx, vpcId, actual.id);
  },
  async delete(ctx, found) {
    await withdraw(ctx, found);
    await ec2(ctx, "DeleteDhcpOptions", { DhcpOptionsId: found.id });
  },

  terraform(tf, { spec: { vpcId, domainName, domainNameServers, ntpServers }, tags }) {
    const body = { domain_name: domainName, domain_name_servers: domainNameServers, ntp_servers: ntpServers, tags };
    const id = tf.resource("aws_vpc_dhcp_options", body)("id");
    if (vpcId) tf.resource("aws_vpc_dhcp_options_association", { vpc_id: vpcId, dhcp_options_id: id });
    return { id };
  },
});

function valuesOf({ DhcpConfigurations }: RawOptions, key: string): string[] | undefined {
  const values = DhcpConfigurations?.find(({ Key }) => Key === key)?.Values;
  return values?.map(({ Value = "" }) => Value);
}

function splitAtCommas(value: string): string[] {
  return value.split(/\s*,\s*/);
}

function associate(ctx: Ec2Context, VpcId: string, DhcpOptionsId: string): Promise<object> {
  return ctx.services.cloud
    .table(vpcs)
    .writing(VpcId, () => ec2(ctx, "AssociateDhcpOptions", { VpcId, DhcpOptionsId }));
}

/** Gives the VPC that we changed its former options back. VPCs that others gave ours to are left alone. */
async function withdraw(ctx: Ec2Context, { id, raw }: Found<RawOptions>, except?: string): Promise<void> {
  const table = ctx.services.cloud.table(vpcs);
  const [changedId, before = "default"] = tagOf(raw, REPLACED)?.split(" ") ?? [];
  for (const vpc of await table.where("dhcp-options-id", id, (each) => [each.DhcpOptionsId])) {
    const vpcId = table.idOf(vpc);
    if (vpcId === except || (vpcId !== changedId && !table.isOurs(vpc))) continue;
    const restored = await tolerate(/NotFound/, associate(ctx, vpcId, vpcId === changedId ? before : "default"));
    if (!restored) await tolerate(/NotFound/, associate(ctx, vpcId, "default"));
  }
}

/** EC2 tags them as it creates them, but moto does not. A retry from `find` would not see them, so this one insists. */
async function tagLate(ctx: Ec2Context, id: string, Tags: Tag[] | undefined): Promise<void> {
  ctx.services.cloud.lag.created(id);
  for (;;) {
    try {
      return void (await ec2(ctx, "CreateTags", { Resources: [id], Tags }));
    } catch (error) {
      if (!(error instanceof TryAgainLater)) throw error;
      await sleep(500, undefined, { signal: ctx.signal });
    }
  }
}
