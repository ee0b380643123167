/** The config of a VPC, a gateway, a table and a route, and of five more resources for each of `count` subnets. */
export const networkConfig = (count: number) => `import * as aws from "@taskwright/aws";
import { defineConfig } from "@taskwright/core";

const vpc = aws.Vpc("main", { cidr: "10.0.0.0/16" });
const vpcId = vpc.out.id;
const gateway = aws.InternetGateway("main", { vpcId });
const table = aws.RouteTable("main", { vpcId });
const routeTableId = table.out.id;
const route = aws.Route("out", { routeTableId, destination: "0.0.0.0/0", gatewayId: gateway.out.id });

const tiers = Array.from({ length: ${count} }, (_, n) => {
  const subnet = aws.Subnet("tier-" + n, { vpcId, zone: "us-east-1a", cidr: "10.0." + n + ".0/24" });
  const group = aws.SecurityGroup("tier-" + n, { vpcId });
  const rule = { groupId: group.out.id, direction: "ingress", protocol: "tcp", cidr: "10.0.0.0/8" } as const;
  return [
    subnet,
    aws.RouteTableAssociation("tier-" + n, { subnetId: subnet.out.id, routeTableId }),
    group,
    ...[80, 443].map((port) => aws.SecurityGroupRule("tier-" + n + "-" + port, { ...rule, port })),
  ];
});

export default defineConfig({
  name: "shop",
  contexts: [aws.cloudup({ region: "us-east-1" }, [vpc, gateway, table, route, ...tiers.flat()])],
});
`;
