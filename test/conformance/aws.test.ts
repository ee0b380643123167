import { rmSync } from "node:fs";
import { join } from "node:path";
import * as aws from "@taskwright/aws";
import { secret } from "@taskwright/core";
import { expect } from "vitest";
import { useAccount } from "../aws/account.ts";
import { publicKey } from "../aws/keys.ts";
import { filesIn, scratch } from "./files.ts";
import { conformanceOf } from "./suite.ts";

const { ec2, proxy } = await useAccount();
const conforms = conformanceOf([aws]);

const zone = "us-east-1a";
const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16" });
const vpcId = vpc.out.id;
const subnet = aws.Subnet("a", { vpcId, zone, cidr: "10.0.1.0/24" });
const subnetId = subnet.out.id;
const [table, otherTable] = ["a", "b"].map((name) => aws.RouteTable(name, { vpcId }));
const gateway = aws.InternetGateway("main", { vpcId });
const [group, otherGroup] = ["a", "b"].map((name) => aws.SecurityGroup(name, { vpcId }));
const https = { protocol: "tcp", port: 443, cidr: "192.0.2.0/24" };

/** Each run would list all seventeen types, which is most of moto's time, so the context keeps only the one in question. */
function cloudup(options, tasks) {
  const context = aws.cloudup({ region: "us-east-1", ...options }, tasks);
  const types = context.definition.types.filter(({ type }) => type === expect.getState().currentTestName);
  return { ...context, definition: { ...context.definition, types } };
}

const beside = (...needs) => ({ context: (tasks) => cloudup({}, [...needs, ...tasks]), env: proxy.env });
const listed = (call, field) => async () => (await ec2[call]({}))[field];
const tables = listed("describeRouteTables", "RouteTables");
const rules = listed("describeSecurityGroupRules", "SecurityGroupRules");

/** Two samples that also differ in their tags, one of them secret. By default the drift is in a tag too. */
const tagged = (first, update = {}) => ({
  samples: [
    { ...first, tags: { team: "web", dropped: "soon" } },
    { ...first, ...update, tags: { team: "shop", token: secret("canary-in-a-tag") } },
  ],
  drift: ({ outputs }) => ec2.createTags({ Resources: [outputs.id], Tags: [{ Key: "team", Value: "other" }] }),
});

conforms(aws.Vpc, () => ({
  ...beside(),
  ...tagged({ cidr: "10.1.0.0/16" }, { dnsHostnames: true, ipv6: true }),
  list: listed("describeVpcs", "Vpcs"),
}));

conforms(aws.DhcpOptions, () => ({
  ...beside(vpc),
  ...tagged({ domainName: "shop.internal" }, { vpcId }),
  list: listed("describeDhcpOptions", "DhcpOptions"),
}));

conforms(aws.Subnet, () => ({
  ...beside(vpc),
  ...tagged({ vpcId, zone, cidr: "10.0.2.0/24" }, { mapPublicIp: true }),
  list: listed("describeSubnets", "Subnets"),
  drift: ({ outputs }) => ec2.modifySubnetAttribute({ SubnetId: outputs.id, MapPublicIpOnLaunch: { Value: false } }),
}));

conforms(aws.InternetGateway, () => ({
  ...beside(vpc),
  ...tagged({ vpcId }),
  list: listed("describeInternetGateways", "InternetGateways"),
}));

conforms(aws.EgressOnlyInternetGateway, () => ({
  ...beside(vpc),
  ...tagged({ vpcId }),
  list: listed("describeEgressOnlyInternetGateways", "EgressOnlyInternetGateways"),
}));

conforms(aws.RouteTable, () => ({ ...beside(vpc), ...tagged({ vpcId }), list: tables }));

conforms(aws.RouteTableAssociation, () => {
  const list = async () => (await tables()).flatMap(({ Associations }) => Associations.filter(({ Main }) => !Main));
  return {
    ...beside(vpc, subnet, table, otherTable),
    samples: [table, otherTable].map(({ out }) => ({ subnetId, routeTableId: out.id })),
    list,
    drift: async () => ec2.disassociateRouteTable({ AssociationId: (await list())[0].RouteTableAssociationId }),
    waive: { secrets: "its fields are ids" },
  };
});

conforms(aws.Route, () => {
  const nat = aws.NatGateway("main", { subnetId, allocationId: null });
  const destination = "198.51.100.0/24";
  const route = { routeTableId: table.out.id, destination };
  const list = async () =>
    (await tables()).flatMap(({ RouteTableId, Routes }) => Routes.map((each) => ({ RouteTableId, ...each })));
  return {
    ...beside(vpc, subnet, table, gateway, nat),
    samples: [
      { ...route, gatewayId: gateway.out.id },
      { ...route, natGatewayId: nat.out.id },
    ],
    list,
    drift: async () => ec2.deleteRoute((await list()).find((each) => each.DestinationCidrBlock === destination)),
    waive: { secrets: "its fields are ids, and a destination that is recorded in a tag" },
  };
});

conforms(aws.ElasticIp, () => ({ ...beside(), ...tagged({}), list: listed("describeAddresses", "Addresses") }));

conforms(aws.NatGateway, () => ({
  ...beside(vpc, subnet),
  // A private one, since moto never frees the address of a deleted gateway.
  ...tagged({ subnetId, allocationId: null }),
  list: async () => (await ec2.describeNatGateways({})).NatGateways.filter(({ State }) => State !== "deleted"),
}));

conforms(aws.SecurityGroup, () => ({
  ...beside(vpc),
  ...tagged({ vpcId, ingress: [https] }, { ingress: [{ ...https, port: 8443 }], egress: [https] }),
  list: listed("describeSecurityGroups", "SecurityGroups"),
  async drift({ outputs }) {
    const { SecurityGroupRuleId } = (await rules()).find(({ FromPort }) => FromPort === 8443);
    await ec2.revokeSecurityGroupIngress({ GroupId: outputs.id, SecurityGroupRuleIds: [SecurityGroupRuleId] });
  },
}));

conforms(aws.SecurityGroupRule, () => ({
  ...beside(vpc, group),
  ...tagged({ ...https, groupId: group.out.id, direction: "ingress" }, { port: 8443 }),
  list: rules,
}));

conforms(aws.SshKey, () => ({
  ...beside(),
  ...tagged({ publicKey: publicKey("ed25519") }),
  list: listed("describeKeyPairs", "KeyPairs"),
}));

conforms(aws.EbsVolume, () => ({
  ...beside(),
  ...tagged({ zone, size: 10, deletable: true }, { size: 20 }),
  list: listed("describeVolumes", "Volumes"),
}));

conforms(aws.LaunchTemplate, () => ({
  ...beside(),
  // moto lists a template with the tags that it was created with, so these stay as they are.
  samples: [{ instanceType: "t3.micro" }, { instanceType: "t3.large", userData: secret("canary-in-user-data") }],
  list: listed("describeLaunchTemplates", "LaunchTemplates"),
  drift: ({ outputs }) => ec2.modifyLaunchTemplate({ LaunchTemplateId: outputs.id, DefaultVersion: "1" }),
}));

conforms(aws.Instance, () => ({
  ...beside(vpc, subnet, group, otherGroup),
  ...tagged(
    {
      subnetId,
      image: "ami-12345678",
      instanceType: "t3.micro",
      securityGroupIds: [group.out.id],
      userData: secret("canary-in-user-data"),
    },
    // moto never takes away a group that an instance was launched with.
    { securityGroupIds: [group.out.id, otherGroup.out.id] },
  ),
  list: async () =>
    (await ec2.describeInstances({})).Reservations.flatMap(({ Instances }) => Instances).filter(
      ({ State }) => State.Name !== "terminated",
    ),
}));

conforms(aws.NodeConfig, async () => {
  const configBase = await scratch();
  const list = () => filesIn(join(configBase, "published")).filter(({ path }) => path.includes("/nodes/"));
  return {
    context: (tasks) => cloudup({ configBase }, tasks),
    env: proxy.env,
    samples: [{ values: { workers: 2, dropped: true } }, { values: { workers: 4 } }],
    list,
    drift: () => rmSync(list()[0].path),
    waive: { secrets: "it refuses secrets, since every node can read it" },
  };
});
