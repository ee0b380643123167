import { spawnSync } from "node:child_process";
import { openConfigBase } from "@taskwright/stores";
import { scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROUGH } from "../../../../test/aws/proxy.ts";
import { Cloud } from "../../src/ec2/cloud.ts";
import {
  ElasticIp,
  InternetGateway,
  NatGateway,
  Route,
  RouteTable,
  RouteTableAssociation,
  Subnet,
} from "../../src/index.ts";
import { configOf, problems, subnetIn, useAccount, vpcWith } from "./account.ts";
import { wholeNetwork } from "./whole.ts";

const account = useAccount();
const { apply, plan, attempt, attemptDestroy } = account;

const CREATES = [
  "CreateVpc",
  "CreateSubnet",
  "CreateDhcpOptions",
  "CreateInternetGateway",
  "AllocateAddress",
  "CreateEgressOnlyInternetGateway",
  "CreateRouteTable",
  "CreateNatGateway",
];

/** Refuses the first calls of an action. */
const refusing = (action, code, times) => ({ refuse: (call) => call.action === action && times-- > 0 && code });

test("nothing is created twice when every reply is lost and reads lag", async () => {
  const before = await account.contents();
  const { tasks } = wholeNetwork();
  const lost = [...CREATES, "CreateRoute", "AssociateRouteTable", "AttachInternetGateway", "AssociateDhcpOptions"];
  account.proxy.reset({ hideMs: 500, loseReply: lost });
  expect(problems(await attempt(tasks))).toEqual([]);
  expect(account.proxy.faults.loseReply).toEqual([]);
  expect((await account.contents()).length - before.length).toBe(CREATES.length + 1);

  account.proxy.reset({
    loseReply: [
      ...CREATES.map((action) => action.replace("Create", "Delete").replace("Allocate", "Release")),
      "DeleteRoute",
      "DeleteTags",
      "DeleteTags",
      "DisassociateRouteTable",
      "DetachInternetGateway",
    ],
  });
  expect(problems(await attemptDestroy(tasks))).toEqual([]);
  expect(await account.contents()).toEqual(before);
});

test("a network converges under throttling, small pages and lag", async () => {
  const before = await account.contents();
  const { tasks, vpc } = wholeNetwork({ spec: { tags: { team: "web" } } });
  tasks.push(...[2, 3, 4, 5, 6, 7].map((index) => subnetIn(vpc, index, { mapPublicIp: true })));
  account.proxy.reset({ ...ROUGH, hideMs: 500 });
  expect(problems(await attempt(tasks, { maxTaskDuration: 90_000 }))).toEqual([]);
  expect((await account.contents()).length - before.length).toBe(CREATES.length + 1 + 6);
  expect((await plan(tasks)).summary.unchanged).toBe(tasks.length);
});

test("a run that follows at once sees what the last one created", async () => {
  account.proxy.reset({ hideMs: 500 });
  await attempt([ElasticIp("a")]);
  expect((await attempt([ElasticIp("a")])).summary.unchanged).toBe(1);
});

test("a run that follows a killed one waits for EC2 to show what that created", async () => {
  const { path: configBase, remove } = await scratchDirectory();
  onTestFinished(remove);
  const config = configOf([ElasticIp("a")], { configBase });
  // The first run ends as a killed one does: before its address shows, and with the lock held by a dead process.
  const spy = vi.spyOn(Cloud.prototype, "caughtUp").mockResolvedValueOnce();
  onTestFinished(() => spy.mockRestore());
  account.proxy.reset({ hideMs: 2000 });
  await attempt(config);
  const base = openConfigBase(configBase);
  const [lock] = await base.list("locks");
  const held = { ...JSON.parse(await base.read(lock)), released: false, pid: spawnSync("true").pid };
  await base.write(lock, JSON.stringify(held));

  expect((await attempt(config)).summary.unchanged).toBe(1);
  expect(account.proxy.counts().AllocateAddress).toBe(1);
});

/** moto's NAT gateways are available or deleted at once, so this edits the state in its replies. */
function editNatGateways(edit) {
  const { call } = Cloud.prototype;
  const spy = vi.spyOn(Cloud.prototype, "call").mockImplementation(async function (...request) {
    const reply = await call.apply(this, request);
    for (const gateway of reply.NatGateways ?? [reply.NatGateway ?? {}])
      Object.assign(gateway, edit(gateway, request[0]));
    return reply;
  });
  onTestFinished(() => spy.mockRestore());
}

test("a NAT gateway is waited for, both before its route and before its subnet is deleted", async () => {
  const left = { available: 4, deleted: 4 };
  const early = [];
  editNatGateways(({ State }, action) => {
    if ((action === "CreateRoute" && left.available > 0) || (action === "DeleteSubnet" && left.deleted > 0))
      early.push(action);
    return left[State]-- > 0 ? { State: State === "available" ? "pending" : "deleting" } : {};
  });
  const { tasks } = wholeNetwork();
  expect([...problems(await attempt(tasks)), ...problems(await attemptDestroy(tasks)), ...early]).toEqual([]);
  expect([left.available < 0, left.deleted < 0]).toEqual([true, true]);
});

test("a NAT gateway that fails says why, and the next run makes another", async () => {
  let first: string;
  editNatGateways(({ NatGatewayId }, action) => {
    first ??= NatGatewayId;
    if (!first || NatGatewayId !== first) return {};
    return action === "CreateNatGateway"
      ? { State: "pending" }
      : { State: "failed", FailureCode: "InsufficientFreeAddressesInSubnet" };
  });
  const vpc = vpcWith();
  const subnet = subnetIn(vpc);
  const nat = NatGateway("main", { subnetId: subnet.out.id, allocationId: null });
  const tasks = [vpc, subnet, nat];
  expect((await attempt(tasks)).outcome(nat).reason).toContain(`${first} failed: InsufficientFreeAddressesInSubnet`);
  expect((await apply(tasks)).id(nat)).not.toBe(first);
});

test("a client token is kept across retries, and not across a replacement", async () => {
  const vpc = vpcWith();
  const subnets = [subnetIn(vpc, 1), subnetIn(vpc, 2)];
  const tasks = (index) => [
    vpc,
    ...subnets,
    NatGateway("main", { subnetId: subnets[index].out.id, allocationId: null }),
  ];
  account.proxy.reset(refusing("CreateNatGateway", "RequestLimitExceeded", 1));
  expect(problems(await attempt(tasks(0)))).toEqual([]);
  for (const index of [1, 0])
    expect(problems(await attempt(tasks(index), { replace: ["NatGateway/main"] }))).toEqual([]);
  const tokens = account.proxy.calls
    .filter(({ action }) => action === "CreateNatGateway")
    .map(({ params }) => params.get("ClientToken"));
  expect(tokens.map((token) => tokens.indexOf(token))).toEqual([0, 0, 2, 3]);
});

test("a denial fails at once and blocks dependents, or warns under WarnIfInsufficientAccess", async () => {
  const { tasks } = wholeNetwork();
  account.proxy.reset({ deny: ["CreateRouteTable"] });
  const result = await attempt(tasks);
  expect(result.outcome("RouteTable/main").reason).toContain("CreateRouteTable: UnauthorizedOperation");
  expect(result.summary).toMatchObject({ failed: 1, blocked: 2, created: 7 });
  expect(account.proxy.counts().CreateRouteTable).toBe(1);

  account.proxy.reset({ deny: ["DescribeAddresses"] });
  const warned = await attempt([ElasticIp("other", {}, { lifecycle: "WarnIfInsufficientAccess" })]);
  expect([warned.ok, warned.outcome("ElasticIp/other").status, account.proxy.writes()]).toEqual([true, "skipped", {}]);
});

test("a run that stops after an allocation leaves one address", async () => {
  const { tasks } = wholeNetwork();
  account.proxy.reset({ deny: ["CreateNatGateway"] });
  expect((await attempt(tasks)).ok).toBe(false);
  account.proxy.reset();
  await apply(tasks);
  expect((await account.sdk.describeAddresses({})).Addresses).toHaveLength(1);
});

test("a failed read is not taken for a missing resource", async () => {
  await apply([vpcWith()]);
  account.proxy.reset(refusing("DescribeVpcs", "InvalidParameterValue", 9));
  expect((await attempt([vpcWith()], { deletionMode: "ignore" })).ok).toBe(false);
  expect(account.proxy.writes()).toEqual({});
});

test("a deletion waits out DependencyViolation", async () => {
  const vpc = vpcWith();
  const id = (await apply([vpc])).id(vpc);
  account.proxy.reset(refusing("DeleteVpc", "DependencyViolation", 3));
  expect(problems(await attemptDestroy([vpc]))).toEqual([]);
  expect(await account.contents()).not.toContain(id);
});

test("a resource that changes hands while its deletion waits survives", async () => {
  const vpc = vpcWith();
  const id = (await apply([vpc])).id(vpc);
  let handedOver = false;
  account.proxy.reset({ refuse: ({ action }) => action === "DeleteVpc" && !handedOver && "DependencyViolation" });
  const running = attemptDestroy([vpc]);
  for await (const { type } of running) {
    if (type !== "retry" || handedOver) continue;
    await account.sdk.createTags({ Resources: [id], Tags: [{ Key: "taskwright:owner", Value: "other/cloudup" }] });
    handedOver = true;
  }
  expect(await account.contents()).toContain(id);
});

test("an address is not taken for released when it is its interface that EC2 cannot find", async () => {
  await apply([ElasticIp("a")]);
  account.proxy.reset(refusing("ReleaseAddress", "InvalidNetworkInterfaceID.NotFound", 1));
  expect(problems(await attemptDestroy([ElasticIp("a")]))).toEqual([]);
  expect((await account.sdk.describeAddresses({})).Addresses).toEqual([]);
});

test("a route that someone else makes while ours is being retried stays theirs", async () => {
  const vpc = vpcWith();
  const [table, gateway] = [RouteTable, InternetGateway].map((type) => type("main", { vpcId: vpc.out.id }));
  const { id } = await apply([vpc, table, gateway]);
  const route = Route("out", { routeTableId: table.out.id, destination: "0.0.0.0/0", gatewayId: gateway.out.id });
  const theirs = { RouteTableId: id(table), DestinationCidrBlock: "0.0.0.0/0" };
  const { VpnGatewayId: GatewayId } = (await account.sdk.createVpnGateway({ Type: "ipsec.1" })).VpnGateway;
  let raced = false;
  account.proxy.reset({ refuse: ({ action }) => action === "CreateRoute" && !raced && "RequestLimitExceeded" });
  const running = attempt([vpc, table, gateway, route]);
  for await (const { type } of running) {
    if (type !== "retry" || raced) continue;
    await account.sdk.createRoute({ ...theirs, GatewayId });
    raced = true;
  }
  expect(problems(await running)).toEqual([expect.stringContaining("is not ours")]);
  await apply([vpc, table, gateway], { deletionMode: "all" });
  const [{ Routes }] = (await account.sdk.describeRouteTables({ RouteTableIds: [id(table)] })).RouteTables;
  expect(Routes).toContainEqual(expect.objectContaining({ GatewayId }));
});

test("a block of a size that EC2 refuses fails in the dry run", async () => {
  const refused = await plan([vpcWith({ cidr: "10.0.0.0/8" })]);
  expect(problems(refused)).toEqual([expect.stringContaining("a block of /16 to /28")]);
});

test("a mistyped id fails within seconds", async () => {
  const result = await attempt([Subnet("a", { vpcId: "vpc-0123abcd", zone: "us-east-1a", cidr: "10.0.0.0/24" })]);
  expect(problems(result)[0]).toMatch(/^Subnet\/a: CreateSubnet: InvalidVpcID.NotFound/);
});

test("230 subnets stay under the cap, and are found with one Describe for each type", async () => {
  const vpc = vpcWith();
  const table = RouteTable("main", { vpcId: vpc.out.id });
  const subnets = Array.from({ length: 230 }, (_, index) => subnetIn(vpc, index));
  const links = subnets
    .slice(0, 60)
    .map((subnet) => RouteTableAssociation(subnet.name, { subnetId: subnet.out.id, routeTableId: table.out.id }));
  const tasks = [vpc, table, ...subnets, ...links];
  account.proxy.reset({ throttleEvery: 25 });
  expect(problems(await attempt(tasks, { concurrency: 32, maxTaskDuration: 60_000 }))).toEqual([]);
  expect(account.proxy.peak).toBeLessThanOrEqual(32);
  expect(Object.values(account.proxy.counts(/^Describe/)).reduce((sum, count) => sum + count)).toBeLessThan(60);

  account.proxy.reset();
  expect((await plan(tasks)).summary.unchanged).toBe(tasks.length);
  expect(new Set(Object.values(account.proxy.counts()))).toEqual(new Set([1]));
});
