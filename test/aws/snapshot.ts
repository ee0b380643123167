import type { EC2 } from "@aws-sdk/client-ec2";

const ID = /\b[a-z-]+-[0-9a-f]{8,17}\b/g;

/** Every resource in the account that has not been deleted, by id. */
export async function resources(ec2: EC2): Promise<Record<string, object>> {
  const lists = {
    VpcId: (await ec2.describeVpcs({})).Vpcs,
    SubnetId: (await ec2.describeSubnets({})).Subnets,
    DhcpOptionsId: (await ec2.describeDhcpOptions({})).DhcpOptions,
    InternetGatewayId: (await ec2.describeInternetGateways({})).InternetGateways,
    EgressOnlyInternetGatewayId: (await ec2.describeEgressOnlyInternetGateways({})).EgressOnlyInternetGateways,
    RouteTableId: (await ec2.describeRouteTables({})).RouteTables,
    AllocationId: (await ec2.describeAddresses({})).Addresses,
    NatGatewayId: (await ec2.describeNatGateways({})).NatGateways.filter(({ State }) => State !== "deleted"),
    GroupId: (await ec2.describeSecurityGroups({})).SecurityGroups,
    SecurityGroupRuleId: (await ec2.describeSecurityGroupRules({})).SecurityGroupRules,
    KeyPairId: (await ec2.describeKeyPairs({ IncludePublicKey: true })).KeyPairs,
    VolumeId: (await ec2.describeVolumes({})).Volumes,
    LaunchTemplateId: (await ec2.describeLaunchTemplates({})).LaunchTemplates,
    InstanceId: (await ec2.describeInstances({})).Reservations.flatMap(({ Instances }) => Instances).filter(
      ({ State }) => State.Name !== "terminated",
    ),
  };
  const all = Object.entries(lists).flatMap(([id, list]) => list.map((each) => [each[id], each]));
  for (const [id, each] of all.filter(([id]) => id.startsWith("lt-"))) {
    each.Default = (
      await ec2.describeLaunchTemplateVersions({ LaunchTemplateId: id, Versions: ["$Default"] })
    ).LaunchTemplateVersions[0];
  }
  return Object.fromEntries(all);
}

/** What EC2 picks, or records of the call, and no config says. */
const INCIDENTAL = /Time$|Date$|^ClientToken$|^(Private|Public)(Ip|DnsName)|^MacAddress$|^Ipv6Address$/;

/**
 * Our resources in a form that is the same for two builds of one config: each id becomes its task's key, and lists are
 * sorted. `ignored` names further fields to leave out.
 */
export async function comparable(ec2: EC2, ignored = /^$/): Promise<object[]> {
  const keyOf = (resource) => resource?.Tags?.find(({ Key }) => Key === "taskwright:task")?.Value;
  const all = await resources(ec2);
  const named = (text) =>
    text.replace(ID, (id) => (keyOf(all[id]) ? named(keyOf(all[id])) : id.replace(/[0-9a-f]+$/, "")));
  const ours = Object.values(all).filter(keyOf);
  const ipv6Prefix = ours
    .find(({ VpcId }) => VpcId)
    ?.Ipv6CidrBlockAssociationSet?.[0]?.Ipv6CidrBlock.replace(/00::\/56$/, "");

  const clean = (value) => {
    if (typeof value === "string") return named(ipv6Prefix ? value.replace(ipv6Prefix, "VPC:") : value);
    if (Array.isArray(value))
      return value.map(clean).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
    if (typeof value !== "object") return value;
    const kept = Object.entries(value).filter(([name]) => !INCIDENTAL.test(name) && !ignored.test(name));
    return Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b)).map(([name, inner]) => [name, clean(inner)]));
  };
  return clean(ours);
}
