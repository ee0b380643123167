import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineTask } from "@taskwright/core";
import { Secret } from "@taskwright/stores";
import { expect, onTestFinished, test } from "vitest";
import { cloudup, ElasticIp, Route, RouteTable, Vpc } from "../../src/index.ts";
import { configOf, problems, subnetIn, tagsOf, useAccount, vpcWith } from "./account.ts";
import { wholeNetwork } from "./whole.ts";

const account = useAccount();
const { apply, destroy, plan, attempt, attemptDestroy } = account;

const tagged = (ResourceType, tags) => [
  { ResourceType, Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })) },
];
const marks = (key, format = "1") => ({
  Name: "shop-main",
  "taskwright:owner": "shop/cloudup",
  "taskwright:task": key,
  "taskwright:format": format,
});
const rawVpc = async (tags) =>
  (await account.sdk.createVpc({ CidrBlock: "10.0.0.0/16", TagSpecifications: tags && tagged("vpc", tags) })).Vpc.VpcId;
const vpcOf = async (id) => (await account.sdk.describeVpcs({ VpcIds: [id] })).Vpcs[0];

async function scratch() {
  const dir = await mkdtemp(join(tmpdir(), "taskwright-aws-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  return dir;
}

test("tags of format 1 are read", async () => {
  const VpcId = await rawVpc({ ...marks("Vpc/main"), a: "ours", b: "theirs", "taskwright:tags": "ypeBEs" });
  const claim = { "taskwright:v1:369a1eb7fd94ec2f:::/0": "Route/out" };
  const { RouteTableId } = (
    await account.sdk.createRouteTable({ VpcId, TagSpecifications: tagged("route-table", claim) })
  ).RouteTable;
  const { EgressOnlyInternetGatewayId } = (await account.sdk.createEgressOnlyInternetGateway({ VpcId }))
    .EgressOnlyInternetGateway;
  await account.sdk.createRoute({ RouteTableId, DestinationIpv6CidrBlock: "::/0", EgressOnlyInternetGatewayId });

  expect((await apply([vpcWith()], { deletionMode: "all" })).changes).toEqual([
    "deleted Route/out",
    "deleted Vpc/main tag a",
  ]);
  expect(tagsOf(await vpcOf(VpcId))).toEqual({ ...marks("Vpc/main"), b: "theirs" });
});

test("a newer format is neither changed nor deleted", async () => {
  await rawVpc(marks("Vpc/main", "2"));
  expect(problems(await attempt([vpcWith({ ipv6: true })]))[0]).toContain("has tags of format 2");
  expect(problems(await attemptDestroy([]))[0]).toContain("has tags of format 2");
  expect(account.proxy.writes()).toEqual({});
});

test("two matches are an error that lists both", async () => {
  const ids = [await rawVpc(marks("Vpc/main")), await rawVpc(marks("Vpc/main"))].sort();
  for (const result of [await attempt([vpcWith()]), await attemptDestroy([])]) {
    expect(problems(result)).toEqual([expect.stringContaining(`${ids[0]} and ${ids[1]} both carry`)]);
  }
  expect(account.proxy.writes()).toEqual({});
});

test("configs, contexts and names with wildcards do not see each other's things", async () => {
  const names = ["a*", "a?", "ab", "a\\b", "[ü] a"];
  const addresses = names.map((name) => ElasticIp(name));
  // The lost reply makes it look the name up with a filter.
  account.proxy.reset({ loseReply: names.map(() => "AllocateAddress") });
  await apply(addresses);
  const before = await account.contents();
  expect(before.filter((id) => id.startsWith("eipalloc"))).toHaveLength(5);

  for (const other of [configOf(addresses, {}, "shop2"), configOf(addresses, { name: "edge" })]) {
    expect((await apply(other, { deletionMode: "all" })).summary).toMatchObject({ created: 5, deleted: 0 });
    await destroy(other);
  }
  expect(await account.contents()).toEqual(before);
});

test("a resource given by id is validated, and never changed or deleted", async () => {
  const id = await rawVpc({ team: "net" });
  const before = await vpcOf(id);
  const shared = Vpc("main", { id, cidr: "10.0.0.0/16", tags: { team: "net" } });
  await apply([shared, subnetIn(shared)]);
  expect(
    problems(
      await attempt([Vpc("main", { id, cidr: "10.1.0.0/16", tags: { team: "web" } })], { replace: ["Vpc/main"] }),
    ),
  ).toEqual([
    `Vpc/main: ${id} is shared and never changed, but cidr is '10.0.0.0/16', not '10.1.0.0/16'; tags.team is 'net', not 'web'`,
  ]);
  expect(problems(await attempt([Vpc("main", { id: "vpc-0123abcd" })]))[0]).toContain("vpc-0123abcd does not exist");
  expect((await destroy([shared])).changes).toEqual(["deleted Subnet/s1"]);
  expect(await vpcOf(id)).toEqual(before);
});

test("one of ours that the config now gives by id is kept", async () => {
  const id = await rawVpc(marks("Vpc/main"));
  await apply([Vpc("other", { id })], { deletionMode: "all" });
  await destroy([Vpc("main", { id })]);
  expect(await account.contents()).toContain(id);
});

test("a route in a shared table is removed with its record", async () => {
  const VpcId = await rawVpc();
  const { RouteTableId } = (await account.sdk.createRouteTable({ VpcId })).RouteTable;
  const { EgressOnlyInternetGatewayId } = (await account.sdk.createEgressOnlyInternetGateway({ VpcId }))
    .EgressOnlyInternetGateway;
  const read = async () => (await account.sdk.describeRouteTables({ RouteTableIds: [RouteTableId] })).RouteTables[0];
  const before = await read();
  const table = RouteTable("theirs", { id: RouteTableId });
  const tasks = [
    table,
    Route("out", { routeTableId: table.out.id, destination: "::/0", egressOnlyGatewayId: EgressOnlyInternetGatewayId }),
  ];

  account.proxy.reset({ deny: ["CreateRoute"] });
  expect((await attempt(tasks)).ok).toBe(false);
  expect(await read()).toEqual(before);
  account.proxy.reset();
  await apply(tasks);
  expect((await read()).Routes).toHaveLength(2);
  await destroy(tasks);
  expect(await read()).toEqual(before);
});

test("a changed CIDR fails once with both values, and --replace rebuilds", async () => {
  const vpc = vpcWith();
  const first = await apply([vpc, subnetIn(vpc)]);
  const wider = vpcWith({ cidr: "10.0.0.0/17" });
  const tasks = [wider, subnetIn(wider)];
  account.proxy.reset();
  expect(problems(await plan(tasks))[0]).toContain("cidr cannot change from '10.0.0.0/16' to '10.0.0.0/17'");
  expect(account.proxy.counts().DescribeVpcs).toBe(1);

  expect((await attempt(tasks, { replace: ["Vpc/main"] })).ok).toBe(false);
  expect(account.proxy.writes()).toEqual({});
  await apply(tasks, { replace: ["Vpc/main", "Subnet/s1"] });
  expect(await account.contents()).not.toContain(first.id(vpc));
});

test("--prune goes by what EC2 says, and keeps what a declared thing needs", async () => {
  const before = await account.contents();
  const { tasks, vpc } = wholeNetwork();
  const first = await apply(tasks);
  expect((await apply([])).summary).toMatchObject({ skipped: 10, deleted: 0 });

  const table = RouteTable("main", { vpcId: first.id(vpc) });
  const pruned = await apply([table], { deletionMode: "all" });
  expect(pruned.summary.deleted).toBe(8);
  expect(pruned.outcome("Vpc/main").reason).toBe("still needed by RouteTable/main");
  await apply([], { deletionMode: "all" });
  expect(await account.contents()).toEqual(before);
});

test("a read-only lifecycle writes nothing, even with --prune", async () => {
  await apply([vpcWith({ tags: { old: "1" } })]);
  account.proxy.reset();
  const result = await attempt([vpcWith({ ipv6: true }, { lifecycle: "ExistsAndWarnIfChanges" })], {
    deletionMode: "all",
  });
  expect([result.ok, result.warnings.length, account.proxy.writes()]).toEqual([true, 1, {}]);
});

test("each phase writes its own tasks and checks the earlier ones", async () => {
  const made = new Set();
  const Machine = defineTask({
    type: "Machine",
    spec: {},
    find: (_, { name }) => (made.has(name) ? {} : undefined),
    render: (_, { name }) => void made.add(name),
  });
  const config = configOf([vpcWith(), Secret("token"), Machine("a")], { configBase: await scratch() });
  const statuses = async (start, phase) => {
    const result = await start(config, { phase });
    return ["Vpc/main", "Secret/token", "Machine/a"].map((key) => result.outcome(key).status);
  };
  expect(await statuses(plan, "cluster")).toEqual(["skipped", "skipped", "created"]);
  expect(await statuses(attempt, "cluster")).toEqual(["failed", "failed", "created"]);
  expect(await statuses(attempt, "security")).toEqual(["skipped", "created", "skipped"]);
  expect(await statuses(attempt, "network")).toEqual(["created", "skipped", "skipped"]);
  expect(await statuses(attempt, "cluster")).toEqual(["unchanged", "unchanged", "unchanged"]);
});

test("with a config base, two runs at once create one VPC", async () => {
  const config = configOf([vpcWith()], { configBase: await scratch() });
  const results = await Promise.all([attempt(config), attempt(config)]);
  expect(results.map((result) => result.outcome("Vpc/main").status).sort()).toEqual(["created", "unchanged"]);
  expect(account.proxy.writes()).toEqual({ CreateVpc: 1 });
});

test("a misspelt option is refused", async () => {
  const result = await attempt({ name: "shop", contexts: [cloudup({ regoin: "eu-west-1" }, [vpcWith()])] });
  expect(problems(result)[0]).toContain('unknown option "regoin"');
});
