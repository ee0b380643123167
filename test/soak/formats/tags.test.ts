import * as aws from "@taskwright/aws";
import { expect, test } from "vitest";
import { OURS, succeeded, useAccount, work } from "../../aws/account.ts";
import fixture from "./fixtures/tags-v1.json" with { type: "json" };

const account = await useAccount();
const { ec2 } = account;

const zone = "us-east-1a";
const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16", tags: { team: "web", stage: "prod" } });
const vpcId = vpc.out.id;
const subnet = aws.Subnet("a", { vpcId, zone, cidr: "10.0.1.0/24" });
const gateway = aws.InternetGateway("main", { vpcId });
const table = aws.RouteTable("public", { vpcId });
const tasks = [
  vpc,
  subnet,
  gateway,
  table,
  aws.DhcpOptions("main", { vpcId, domainName: "shop.internal" }),
  aws.Route("out", { routeTableId: table.out.id, destination: "0.0.0.0/0", gatewayId: gateway.out.id }),
  aws.RouteTableAssociation("a", { subnetId: subnet.out.id, routeTableId: table.out.id }),
  aws.SecurityGroup("web", { vpcId, ingress: [{ protocol: "tcp", port: 443, cidr: "10.0.0.0/8" }] }),
  aws.EbsVolume("data", { zone, size: 1, deletable: true }),
];

/** Makes the same resources with the SDK alone, and gives them the fixture's tags. */
async function build() {
  const { VpcId } = (await ec2.createVpc({ CidrBlock: "10.0.0.0/16" })).Vpc;
  const options = async (name) =>
    (await ec2.createDhcpOptions({ DhcpConfigurations: [{ Key: "domain-name", Values: [name] }] })).DhcpOptions
      .DhcpOptionsId;
  const [former, DhcpOptionsId] = [await options("former.internal"), await options("shop.internal")];
  await ec2.associateDhcpOptions({ VpcId, DhcpOptionsId });
  // moto counts options as in use until their latest VPC goes back to the default ones.
  const spare = (await ec2.createVpc({ CidrBlock: "10.1.0.0/16" })).Vpc.VpcId;
  for (const id of [DhcpOptionsId, "default"]) await ec2.associateDhcpOptions({ VpcId: spare, DhcpOptionsId: id });
  const { SubnetId } = (await ec2.createSubnet({ VpcId, CidrBlock: "10.0.1.0/24", AvailabilityZone: zone })).Subnet;
  const { InternetGatewayId } = (await ec2.createInternetGateway({})).InternetGateway;
  await ec2.attachInternetGateway({ VpcId, InternetGatewayId });
  const { RouteTableId } = (await ec2.createRouteTable({ VpcId })).RouteTable;
  await ec2.createRoute({ RouteTableId, DestinationCidrBlock: "0.0.0.0/0", GatewayId: InternetGatewayId });
  await ec2.associateRouteTable({ RouteTableId, SubnetId });
  const { GroupId } = await ec2.createSecurityGroup({ VpcId, GroupName: "shop/cloudup/web", Description: "web" });
  const IpPermissions = [{ IpProtocol: "tcp", FromPort: 443, ToPort: 443, IpRanges: [{ CidrIp: "10.0.0.0/8" }] }];
  const [rule] = (await ec2.authorizeSecurityGroupIngress({ GroupId, IpPermissions })).SecurityGroupRules;
  const { VolumeId } = await ec2.createVolume({ AvailabilityZone: zone, Size: 1, VolumeType: "gp3", Encrypted: true });
  const ids = {
    "Vpc/main": VpcId,
    "DhcpOptions/former": former,
    "DhcpOptions/main": DhcpOptionsId,
    "Subnet/a": SubnetId,
    "InternetGateway/main": InternetGatewayId,
    "RouteTable/public": RouteTableId,
    "SecurityGroup/web": GroupId,
    "SecurityGroupRule/inline": rule.SecurityGroupRuleId,
    "EbsVolume/data": VolumeId,
  };
  const filled = JSON.parse(JSON.stringify(fixture).replace(/\{(\w+\/\w+)\}/g, (_, key) => ids[key]));
  for (const [key, tags] of Object.entries(filled))
    await ec2.createTags({ Resources: [ids[key]], Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })) });
  return ids;
}

test("resources with the tags of format 1 need no change, and each mark keeps its meaning", async () => {
  const ids = await build();
  const VpcIds = [ids["Vpc/main"]];
  expect(work(succeeded(await account.plan(tasks)))).toEqual([]);

  const bare = aws.Vpc("main", { cidr: "10.0.0.0/16", tags: { team: "web" } });
  const shrunk = [bare, aws.SecurityGroup("web", { vpcId: bare.out.id })];
  expect(work(succeeded(await account.attempt(shrunk, { deletionMode: "all" })))).toEqual([
    "deleted DhcpOptions/main",
    "deleted EbsVolume/data",
    "deleted InternetGateway/main",
    "deleted Route/out",
    "deleted RouteTable/public",
    "deleted RouteTableAssociation/a",
    expect.stringMatching(/^deleted SecurityGroup\/web: .*443/),
    "deleted Subnet/a",
    "deleted Vpc/main: tag stage",
  ]);
  expect((await ec2.describeVpcs({ VpcIds })).Vpcs[0].DhcpOptionsId).toBe(ids["DhcpOptions/former"]);

  await account.destroy([]);
  expect((await ec2.describeVpcs(OURS)).Vpcs).toEqual([]);
});

test.for(["2", "one"])("a format of %j is refused for every type, and nothing is written", async (Value) => {
  const { "DhcpOptions/former": _, "SecurityGroupRule/inline": __, ...ids } = await build();
  await ec2.createTags({ Resources: Object.values(ids), Tags: [{ Key: "taskwright:format", Value }] });
  for (const declared of [tasks, []]) {
    const { ok, errors, outcomes } = await account.attempt(declared, { deletionMode: "all" });
    expect(ok).toBe(false);
    expect([...errors, ...outcomes.map(({ reason }) => reason)].join()).toContain(`has tags of format ${Value}`);
  }
  expect(account.proxy.writes()).toEqual({});
});
