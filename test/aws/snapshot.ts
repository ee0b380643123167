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
const INCIDENTAL = /Time$|Date$|^ClientToken$|^(Private|Public)(Ip|DnsName)|^KmsKeyId$|^MacAddress$|^Ipv6Address$/;

/** moto picks each VPC's /56 at random from this range, so only a block's place in it counts. */
const withinVpc = (text) =>
  text.replace(/^2400:6500:\w*:(\w*):*\//, (_, group) => `block ${Number.parseInt(group || "0", 16) % 256}/`);

/** moto echoes the empty values that a caller spells out, where EC2 gives the same answer either way. */
const isUnset = (value) =>
  value === "" || value === false || (value?.constructor === Object && Object.values(value).every(isUnset));

/**
 * Our resources in a form that is the same for two builds of one config: each id becomes its task's key, and lists are
 * sorted. The tags that record a route or an association on its parent are left out, since Terraform has its state.
 */
export async function comparable(ec2: EC2): Promise<object[]> {
  const keyOf = (resource) => resource?.Tags?.find(({ Key }) => Key === "taskwright:task")?.Value;
  const all = await resources(ec2);
  const named = (text) =>
    text.replace(ID, (id) => (keyOf(all[id]) ? named(keyOf(all[id])) : id.replace(/[0-9a-f]+$/, "")));
  const ours = Object.values(all).filter(keyOf);

  const clean = (value) => {
    if (typeof value === "string") return named(withinVpc(value));
    if (Array.isArray(value))
      return value
        .filter(({ Key }) => !Key?.startsWith("taskwright:v1:"))
        .map(clean)
        .sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
    if (typeof value !== "object") return value;
    const kept = Object.entries(value).filter(([name, inner]) => !INCIDENTAL.test(name) && !isUnset(inner));
    return Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b)).map(([name, inner]) => [name, clean(inner)]));
  };
  return clean(ours);
}
