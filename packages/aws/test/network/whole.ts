import {
  DhcpOptions,
  EgressOnlyInternetGateway,
  ElasticIp,
  InternetGateway,
  NatGateway,
  Route,
  RouteTable,
  RouteTableAssociation,
  Subnet,
  Vpc,
} from "../../src/index.ts";

/** One task of each network type. `spec` is added to each that takes tags. */
export function wholeNetwork({ spec = {}, name = "main", options = {} } = {}) {
  const vpc = Vpc(name, { cidr: "10.0.0.0/16", ipv6: true, ...spec }, options);
  const vpcId = vpc.out.id;
  const subnet = Subnet(name, { vpcId, zone: "us-east-1a", cidr: "10.0.1.0/24", ipv6Cidr: "/64#1", ...spec }, options);
  const table = RouteTable(name, { vpcId, ...spec }, options);
  const address = ElasticIp(name, spec, options);
  const nat = NatGateway(name, { subnetId: subnet.out.id, allocationId: address.out.id, ...spec }, options);
  const tagged = {
    vpc,
    subnet,
    table,
    address,
    nat,
    dhcp: DhcpOptions(name, { vpcId, domainName: "shop.internal", ...spec }, options),
    gateway: InternetGateway(name, { vpcId, ...spec }, options),
    egress: EgressOnlyInternetGateway(name, { vpcId, ...spec }, options),
  };
  const tasks = [
    ...Object.values(tagged),
    RouteTableAssociation(name, { subnetId: subnet.out.id, routeTableId: table.out.id }, options),
    Route(name, { routeTableId: table.out.id, destination: "0.0.0.0/0", natGatewayId: nat.out.id }, options),
  ];
  return { ...tagged, tagged: Object.values(tagged), tasks };
}
