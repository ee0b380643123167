import { expect, test } from "vitest";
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
import { canonicalCidr } from "../../src/schemas.ts";
import { problems, subnetIn, tagsOf, useAccount, vpcWith } from "./account.ts";
import { wholeNetwork } from "./whole.ts";

const account = useAccount();
const { apply, destroy, plan, attempt } = account;

const vpcOf = async (id) => (await account.sdk.describeVpcs({ VpcIds: [id] })).Vpcs[0];
const tableOf = async (id) => (await account.sdk.describeRouteTables({ RouteTableIds: [id] })).RouteTables[0];
const routesOf = async (id) => (await tableOf(id)).Routes.filter(({ GatewayId }) => GatewayId !== "local");
const tagsAt = async (id) =>
  tagsOf(await account.sdk.describeTags({ Filters: [{ Name: "resource-id", Values: [id] }] }));

test("every type is created, retagged, repaired, renamed and destroyed", async () => {
  const before = await account.contents();
  const first = wholeNetwork({ spec: { tags: { team: "web", tier: "1" } } });
  const created = await apply(first.tasks);
  expect(created.summary.created).toBe(10);
  const ids = first.tagged.map(created.id);
  for (const task of first.tagged) {
    expect(await tagsAt(created.id(task))).toMatchObject({
      Name: "shop-main",
      team: "web",
      "taskwright:owner": "shop/cloudup",
      "taskwright:task": task.key,
      "taskwright:format": "1",
    });
  }

  await account.sdk.createTags({
    Resources: ids,
    Tags: [
      { Key: "theirs", Value: "x" },
      { Key: "Name", Value: "drifted" },
    ],
  });
  const spec = { tags: { team: "data", added: "" } };
  const updated = await apply(wholeNetwork({ spec }).tasks);
  expect(updated.changes).toEqual(
    first.tagged.flatMap(({ key }) => [`updated ${key}`, `deleted ${key} tag tier`]).sort(),
  );
  for (const id of ids) {
    expect(await tagsAt(id)).toMatchObject({ Name: "shop-main", team: "data", added: "", theirs: "x" });
    expect(await tagsAt(id)).not.toHaveProperty("tier");
  }

  const contents = await account.contents();
  const renamed = wholeNetwork({ spec, name: "new", options: { renamedFrom: "main" } });
  expect((await apply(renamed.tasks, { deletionMode: "all" })).summary).toMatchObject({
    updated: 10,
    created: 0,
    deleted: 0,
  });
  expect((await apply(wholeNetwork({ spec, name: "new" }).tasks, { deletionMode: "all" })).changes).toEqual([]);
  expect(await account.contents()).toEqual(contents);

  expect((await destroy(renamed.tasks)).summary.deleted).toBe(10);
  expect(await account.contents()).toEqual(before);
});

test("Vpc: DNS attributes and the IPv6 block", async () => {
  const vpc = vpcWith({ dnsHostnames: true, dnsSupport: true });
  const VpcId = (await apply([vpc])).id(vpc);
  const dns = async () => [
    (await account.sdk.describeVpcAttribute({ VpcId, Attribute: "enableDnsSupport" })).EnableDnsSupport.Value,
    (await account.sdk.describeVpcAttribute({ VpcId, Attribute: "enableDnsHostnames" })).EnableDnsHostnames.Value,
  ];
  const blocks = async () =>
    ((await vpcOf(VpcId)).Ipv6CidrBlockAssociationSet ?? [])
      .filter((each) => each.Ipv6CidrBlockState.State === "associated")
      .map((each) => each.Ipv6CidrBlock);
  expect([(await vpcOf(VpcId)).CidrBlock, await dns(), await blocks()]).toEqual(["10.0.0.0/16", [true, true], []]);

  const changed = vpcWith({ dnsHostnames: false, dnsSupport: false, ipv6: true });
  const { ipv6Cidr } = (await apply([changed])).outputs(changed);
  expect([await dns(), await blocks()]).toEqual([[false, false], [ipv6Cidr]]);

  await account.sdk.modifyVpcAttribute({ VpcId, EnableDnsSupport: { Value: true } });
  expect((await apply([changed])).changes).toEqual(["updated Vpc/main"]);
  expect(await dns()).toEqual([false, false]);

  await apply([vpcWith({ ipv6: false })]);
  expect(await blocks()).toEqual([]);
});

test("Subnet: attributes, and IPv6 added together with the VPC's block", async () => {
  const vpc = vpcWith();
  const subnet = subnetIn(vpc, 1, { mapPublicIp: true });
  const SubnetId = (await apply([vpc, subnet])).id(subnet);
  const live = async (id = SubnetId) => (await account.sdk.describeSubnets({ SubnetIds: [id] })).Subnets[0];
  expect(await live()).toMatchObject({
    CidrBlock: "10.0.1.0/24",
    AvailabilityZone: "us-east-1a",
    MapPublicIpOnLaunch: true,
  });

  const dual = vpcWith({ ipv6: true });
  const only6 = Subnet("six", { vpcId: dual.out.id, zone: "us-east-1b", ipv6Cidr: "/64#255" });
  const tasks = [dual, only6, subnetIn(dual, 1, { mapPublicIp: false, ipv6Cidr: "/64#18", assignIpv6: true })];
  const result = await apply(tasks);
  const nth = (hex) => canonicalCidr(result.outputs(dual).ipv6Cidr.replace(/00::\/56$/, `${hex}::/64`));
  const blocks = (block) => ({ Ipv6CidrBlockAssociationSet: [{ Ipv6CidrBlock: block }] });
  expect(await live()).toMatchObject({
    MapPublicIpOnLaunch: false,
    AssignIpv6AddressOnCreation: true,
    ...blocks(nth("12")),
  });
  expect(await live(result.id(only6))).toMatchObject({ Ipv6Native: true, ...blocks(nth("ff")) });

  await account.sdk.modifySubnetAttribute({ SubnetId, MapPublicIpOnLaunch: { Value: true } });
  expect((await apply(tasks)).changes).toEqual(["updated Subnet/s1"]);
  expect((await live()).MapPublicIpOnLaunch).toBe(false);
  expect(problems(await plan([dual, subnetIn(dual, 1, { ipv6Cidr: "/64#19" })]))[0]).toContain(
    `ipv6Cidr cannot change from '${nth("12")}' to '${nth("13")}'`,
  );
});

test("Subnet: /64#N in a VPC without IPv6 is refused in the dry run", async () => {
  const vpc = vpcWith();
  expect(problems(await plan([vpc, subnetIn(vpc, 1, { ipv6Cidr: "/64#1" })]))[0]).toContain("Vpc/main has none");
  await apply([vpc]);
  expect(problems(await plan([vpc, subnetIn(vpc, 1, { ipv6Cidr: "/64#1" })]))[0]).toMatch(
    /has none. Set ipv6 on the Vpc/,
  );
});

test("DhcpOptions: moves between VPCs, is repaired and replaced, and gives a shared VPC its options back", async () => {
  const { sdk } = account;
  const VpcId = (await sdk.createVpc({ CidrBlock: "10.9.0.0/16" })).Vpc.VpcId;
  const { DhcpOptionsId } = (
    await sdk.createDhcpOptions({ DhcpConfigurations: [{ Key: "domain-name", Values: ["theirs"] }] })
  ).DhcpOptions;
  await sdk.associateDhcpOptions({ VpcId, DhcpOptionsId });
  const vpc = vpcWith();
  const dhcp = (vpcId, domainName = "shop.internal") =>
    DhcpOptions("main", { vpcId, domainName, domainNameServers: ["10.0.0.2", "10.0.0.3"], ntpServers: ["10.0.0.4"] });

  const task = dhcp(vpc.out.id);
  const created = await apply([vpc, task]);
  const id = created.id(task);
  expect((await vpcOf(created.id(vpc))).DhcpOptionsId).toBe(id);
  expect((await sdk.describeDhcpOptions({ DhcpOptionsIds: [id] })).DhcpOptions[0].DhcpConfigurations).toContainEqual({
    Key: "domain-name-servers",
    Values: [{ Value: "10.0.0.2" }, { Value: "10.0.0.3" }],
  });

  await sdk.associateDhcpOptions({ VpcId: created.id(vpc), DhcpOptionsId: "default" });
  expect((await apply([vpc, task])).changes).toEqual(["updated DhcpOptions/main"]);
  await apply([vpc, dhcp(VpcId)]);
  expect((await vpcOf(VpcId)).DhcpOptionsId).toBe(id);
  expect((await vpcOf(created.id(vpc))).DhcpOptionsId).not.toBe(id);

  await apply([vpc, task]);
  expect((await vpcOf(VpcId)).DhcpOptionsId).toBe(DhcpOptionsId);

  const other = dhcp(vpc.out.id, "other.internal");
  const newId = (await apply([vpc, other], { replace: ["DhcpOptions/main"] })).id(other);
  expect((await vpcOf(created.id(vpc))).DhcpOptionsId).toBe(newId);
  expect(await account.contents()).not.toContain(id);
});

test("InternetGateway: a failed attachment and a detachment are both repaired", async () => {
  const vpc = vpcWith();
  const gateway = InternetGateway("main", { vpcId: vpc.out.id });
  const live = async () => (await account.sdk.describeInternetGateways({})).InternetGateways;
  account.proxy.reset({ deny: ["AttachInternetGateway"] });
  expect((await attempt([vpc, gateway])).outcome(gateway).status).toBe("failed");

  account.proxy.reset();
  const result = await apply([vpc, gateway]);
  const attached = [{ InternetGatewayId: result.id(gateway), Attachments: [{ VpcId: result.id(vpc) }] }];
  expect(await live()).toMatchObject(attached);
  await account.sdk.detachInternetGateway({ InternetGatewayId: result.id(gateway), VpcId: result.id(vpc) });
  expect((await apply([vpc, gateway])).changes).toEqual(["updated InternetGateway/main"]);
  expect(await live()).toMatchObject(attached);

  expect(problems(await plan([vpc, InternetGateway("second", { vpcId: vpc.out.id })]))[0]).toContain(
    `already has ${result.id(gateway)}`,
  );
});

test("what was deleted by hand comes back, and the route to a dead NAT gateway is mended", async () => {
  const { sdk } = account;
  const { tasks, nat, table, address, egress, subnet, vpc } = wholeNetwork();
  const first = await apply(tasks);
  await sdk.deleteNatGateway({ NatGatewayId: first.id(nat) });
  await sdk.releaseAddress({ AllocationId: first.id(address) });
  await sdk.deleteEgressOnlyInternetGateway({ EgressOnlyInternetGatewayId: first.id(egress) });

  const second = await apply(tasks);
  expect(second.changes).toEqual([
    "created EgressOnlyInternetGateway/main",
    "created ElasticIp/main",
    "created NatGateway/main",
    "updated Route/main",
  ]);
  expect(await routesOf(first.id(table))).toMatchObject([{ NatGatewayId: second.id(nat) }]);
  expect((await sdk.describeNatGateways({ NatGatewayIds: [second.id(nat)] })).NatGateways).toMatchObject([
    {
      SubnetId: first.id(subnet),
      NatGatewayAddresses: [{ AllocationId: second.id(address), PublicIp: second.outputs(address).publicIp }],
    },
  ]);
  expect((await sdk.describeEgressOnlyInternetGateways({})).EgressOnlyInternetGateways).toMatchObject([
    { Attachments: [{ VpcId: first.id(vpc) }] },
  ]);

  await sdk.disassociateRouteTable({
    AssociationId: (await tableOf(first.id(table))).Associations[0].RouteTableAssociationId,
  });
  await sdk.deleteRouteTable({ RouteTableId: first.id(table) });
  const third = await apply(tasks);
  expect(third.changes).toEqual([
    "created Route/main",
    "created RouteTable/main",
    "created RouteTableAssociation/main",
  ]);
  expect(await tableOf(third.id(table))).toMatchObject({
    VpcId: first.id(vpc),
    Associations: [{ SubnetId: first.id(subnet) }],
  });
});

test("NatGateway: a private one needs no address, and cannot become public", async () => {
  const vpc = vpcWith();
  const subnet = subnetIn(vpc);
  const address = ElasticIp("nat");
  const nat = (allocationId) => NatGateway("main", { subnetId: subnet.out.id, allocationId });
  await apply([vpc, subnet, nat(null)]);
  expect((await account.sdk.describeNatGateways({})).NatGateways).toMatchObject([{ ConnectivityType: "private" }]);
  expect(problems(await plan([vpc, subnet, address, nat(address.out.id)]))[0]).toContain("allocationId cannot change");
});

test("Route: targets change in place for IPv4 and IPv6, and others' routes stay", async () => {
  const vpc = vpcWith({ ipv6: true });
  const [table, gateway, egress] = [RouteTable, InternetGateway, EgressOnlyInternetGateway].map((Type) =>
    Type("main", { vpcId: vpc.out.id }),
  );
  const base = [vpc, table, gateway, egress];
  const route = (name, destination, target = { gatewayId: gateway.out.id }) =>
    Route(name, { routeTableId: table.out.id, destination, ...target });
  const first = await apply([...base, route("four", "8.8.8.8/24"), route("six", "2001:0DB8:0::/32")]);
  const [RouteTableId, GatewayId] = [first.id(table), first.id(gateway)];
  const four = { DestinationCidrBlock: "8.8.8.0/24", GatewayId };
  expect(await routesOf(RouteTableId)).toEqual(
    expect.arrayContaining([
      expect.objectContaining(four),
      expect.objectContaining({ DestinationIpv6CidrBlock: "2001:db8::/32", GatewayId }),
    ]),
  );

  const theirs = { DestinationCidrBlock: "9.9.9.0/24", GatewayId };
  await account.sdk.createRoute({ RouteTableId, ...theirs });
  await account.sdk.deleteRoute({ RouteTableId, DestinationCidrBlock: "8.8.8.0/24" });
  const moved = await apply([
    ...base,
    route("four", "8.8.8.0/24"),
    route("six", "2001:db8::/32", { egressOnlyGatewayId: egress.out.id }),
  ]);
  expect(moved.changes).toEqual(["created Route/four", "updated Route/six"]);
  expect(await routesOf(RouteTableId)).toMatchObject([{ EgressOnlyInternetGatewayId: first.id(egress) }, theirs, four]);

  const refusal = async (...routes) => problems(await plan([...base, ...routes]))[0];
  expect(await refusal(route("four", "8.8.4.0/24"))).toContain(
    "destination cannot change from '8.8.8.0/24' to '8.8.4.0/24'",
  );
  expect(await refusal(route("mine", "9.9.9.0/24", { natGatewayId: "nat-0123abcd" }))).toContain("is not ours");
  expect(await refusal(route("misnamed", "8.8.8.0/24"))).toContain("belongs to Route/four");

  const kept = await apply([...base, route("four", "8.8.4.0/24")], { replace: ["Route/four"] });
  expect(kept.outcome("Route/six")).toMatchObject({ status: "skipped", deferred: true });
  await apply([...base, route("same", "9.9.9.0/24")], { deletionMode: "all" });
  await apply(base, { deletionMode: "all" });
  expect(await routesOf(RouteTableId)).toMatchObject([theirs]);
  expect(Object.keys(await tagsAt(RouteTableId))).toHaveLength(4);
});

test("RouteTableAssociation: moves to another table, is repaired, and leaves a shared subnet untagged", async () => {
  const { sdk } = account;
  const vpc = vpcWith();
  const subnet = subnetIn(vpc);
  const [a, b] = ["a", "b"].map((name) => RouteTable(name, { vpcId: vpc.out.id }));
  const base = [vpc, subnet, a, b];
  const ids = await apply(base);
  const shared = (await sdk.createSubnet({ VpcId: ids.id(vpc), CidrBlock: "10.0.9.0/24" })).Subnet.SubnetId;
  const linked = (table) => [
    ...base,
    RouteTableAssociation("ours", { subnetId: subnet.out.id, routeTableId: table.out.id }),
    RouteTableAssociation("shared", { subnetId: shared, routeTableId: table.out.id }),
  ];
  const subnetsOf = async (table) => (await tableOf(ids.id(table))).Associations.map(({ SubnetId }) => SubnetId).sort();
  const both = [ids.id(subnet), shared].sort();

  const { AssociationId } = await sdk.associateRouteTable({ SubnetId: shared, RouteTableId: ids.id(b) });
  expect(problems(await plan(linked(a)))).toEqual([expect.stringContaining("is shared, and someone else gave it")]);
  await sdk.disassociateRouteTable({ AssociationId });

  await apply(linked(a));
  expect(await subnetsOf(a)).toEqual(both);
  await apply(linked(b));
  expect([await subnetsOf(a), await subnetsOf(b)]).toEqual([[], both]);
  for (const { RouteTableAssociationId } of (await tableOf(ids.id(b))).Associations) {
    await sdk.replaceRouteTableAssociation({ AssociationId: RouteTableAssociationId, RouteTableId: ids.id(a) });
  }
  expect((await apply(linked(b))).summary.updated).toBe(2);
  expect([await subnetsOf(b), await tagsAt(shared)]).toEqual([both, {}]);

  await apply(base, { deletionMode: "all" });
  expect(await subnetsOf(b)).toEqual([]);
  for (const task of base) expect(Object.keys(await tagsAt(ids.id(task)))).toHaveLength(4);
});

test.each([
  [() => [Vpc("a", {})], "cidr is required"],
  [() => [Vpc("a", { cidr: "10.0.0.0" })], 'expected an IPv4 block such as 10.0.0.0/16, not "10.0.0.0"'],
  [() => [vpcWith({ tags: { "aws:x": "" } })], "is reserved"],
  [() => [vpcWith({ tags: Object.fromEntries(Array.from({ length: 41 }, (_, n) => [`k${n}`, ""])) })], "at most 40"],
  [() => [Subnet("a", { vpcId: "subnet-1", zone: "z", cidr: "10.0.0.0/24" })], "an id that starts with vpc-"],
  [() => [Route("a", { routeTableId: "rtb-1", destination: "::/0" })], "give exactly one of"],
  [
    () => ["a", "b"].map((name) => Route(name, { routeTableId: "rtb-1", destination: "::/0", gatewayId: "igw-1" })),
    "Route/a and Route/b have the same",
  ],
])("a bad spec is refused before any request (%#)", async (tasks, message) => {
  expect(problems(await attempt(tasks()))[0]).toContain(message);
  expect(account.proxy.calls).toEqual([]);
});
