import * as aws from "@taskwright/aws";
import { defineConfig } from "@taskwright/core";

const { SSH_PUBLIC_KEY, ADMIN_CIDR } = process.env;
if (!SSH_PUBLIC_KEY || !ADMIN_CIDR) throw new Error("Set SSH_PUBLIC_KEY and ADMIN_CIDR to say who may log in");

const region = "us-east-1";
const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16", ipv6: true, dnsHostnames: true });
const vpcId = vpc.out.id;

// The public subnets share one way to the internet.
const gateway = aws.InternetGateway("main", { vpcId });
const ipv6Exit = aws.EgressOnlyInternetGateway("main", { vpcId });
const publicTable = aws.RouteTable("public", { vpcId });
const toInternet = { routeTableId: publicTable.out.id, gatewayId: gateway.out.id };
const publicRoutes = [
  aws.Route("public-ipv4", { ...toInternet, destination: "0.0.0.0/0" }),
  aws.Route("public-ipv6", { ...toInternet, destination: "::/0" }),
];

/** Each zone has its own NAT gateway, so the others stay online when it fails. */
function zone(letter: string, index: number) {
  const block = (n: number) => ({ vpcId, zone: region + letter, cidr: `10.0.${n * 16}.0/20`, ipv6Cidr: `/64#${n}` });
  const front = aws.Subnet(`public-${letter}`, { ...block(index), mapPublicIp: true });
  const back = aws.Subnet(`private-${letter}`, { ...block(index + 8), assignIpv6: true });
  const address = aws.ElasticIp(`nat-${letter}`, {});
  const nat = aws.NatGateway(
    letter,
    { subnetId: front.out.id, allocationId: address.out.id },
    { dependsOn: [gateway] },
  );
  const table = aws.RouteTable(back.name, { vpcId });
  const routeTableId = table.out.id;
  const routing = [
    aws.RouteTableAssociation(front.name, { subnetId: front.out.id, routeTableId: publicTable.out.id }),
    aws.RouteTableAssociation(back.name, { subnetId: back.out.id, routeTableId }),
    aws.Route(`${back.name}-ipv4`, { routeTableId, destination: "0.0.0.0/0", natGatewayId: nat.out.id }),
    aws.Route(`${back.name}-ipv6`, { routeTableId, destination: "::/0", egressOnlyGatewayId: ipv6Exit.out.id }),
  ];
  return { front, tasks: [front, back, address, nat, table, ...routing] };
}
const [a, b, c] = [zone("a", 0), zone("b", 1), zone("c", 2)];

// SSH reaches the nodes only through the bastion, which can reach nothing else.
const ssh = { protocol: "tcp", port: 22 } as const;
const bastions = aws.SecurityGroup("bastions", { vpcId, ingress: [{ ...ssh, cidr: ADMIN_CIDR }] });
const nodes = aws.SecurityGroup("nodes", {
  vpcId,
  ingress: [
    { ...ssh, peerGroupId: bastions.out.id },
    { protocol: "all", self: true },
  ],
  egress: [
    { protocol: "all", cidr: "0.0.0.0/0" },
    { protocol: "all", ipv6Cidr: "::/0" },
  ],
});
const toNodes = aws.SecurityGroupRule("bastions-to-nodes", {
  ...ssh,
  groupId: bastions.out.id,
  direction: "egress",
  peerGroupId: nodes.out.id,
});

const key = aws.SshKey("admin", { publicKey: SSH_PUBLIC_KEY });
const template = aws.LaunchTemplate("node", {
  image: "resolve:ssm:/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64",
  instanceType: "t3.medium",
  keyName: key.out.name,
  securityGroupIds: [nodes.out.id],
  volumes: [{ device: "/dev/xvda", size: 30 }],
});
const bastion = aws.Instance("bastion", {
  launchTemplateId: template.out.id,
  instanceType: "t3.micro",
  subnetId: a.front.out.id,
  securityGroupIds: [bastions.out.id],
});

const network = [vpc, gateway, ipv6Exit, publicTable, ...publicRoutes, ...a.tasks, ...b.tasks, ...c.tasks];

export default defineConfig({
  name: "network",
  contexts: [aws.cloudup({ region }, [...network, bastions, nodes, toNodes, key, template, bastion])],
});
