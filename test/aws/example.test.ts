import { join } from "node:path";
import { runProcess } from "@taskwright/testing";
import { expect, test } from "vitest";
import { failures, succeeded, useAccount, work } from "./account.ts";
import { example, exampleEnv } from "./example.ts";
import { ROUGH } from "./proxy.ts";
import { comparable, resources } from "./snapshot.ts";

const { aws, ec2, proxy, attempt, plan, converge, destroy } = await useAccount();
const typesOf = (lines) => [...new Set(lines.map((line) => /\w+(?=\/)/.exec(line)[0]))];

test("the example converges, plans with about one read for each type, and leaves nothing when destroyed", async () => {
  const before = await resources(ec2);
  expect((await converge(example)).summary.created).toBe(39);
  proxy.reset();
  succeeded(await plan(example));
  expect(Object.entries(proxy.counts()).filter(([, count]) => count > 1)).toEqual([]);
  expect(proxy.writes()).toEqual({});
  await destroy(example);
  expect(await resources(ec2)).toEqual(before);
});

test("throttling, small pages and late reads change nothing in the result", async () => {
  succeeded(await attempt(example));
  const undisturbed = await comparable(ec2);
  await aws.reset();

  const before = await resources(ec2);
  proxy.reset(ROUGH);
  succeeded(await attempt(example));
  expect(await comparable(ec2)).toEqual(undisturbed);
  expect(work(succeeded(await plan(example)))).toEqual([]);
  await destroy(example);
  expect(await resources(ec2)).toEqual(before);
});

test("each phase builds its own part, and needs the earlier ones", async () => {
  const phase = async (phase) => typesOf(work(await converge(example, { phase, deletionMode: "all" })));
  expect((await attempt(example, { phase: "cluster" })).ok).toBe(false);
  expect(proxy.writes()).toEqual({});
  expect(await phase("network")).toEqual([
    "EgressOnlyInternetGateway",
    "ElasticIp",
    "InternetGateway",
    "NatGateway",
    "Route",
    "RouteTable",
    "RouteTableAssociation",
    "Subnet",
    "Vpc",
  ]);
  expect(await phase("security")).toEqual(["SecurityGroup", "SecurityGroupRule", "SshKey"]);
  expect(await phase("cluster")).toEqual(["Instance", "LaunchTemplate"]);
  expect(await phase("network")).toEqual([]);
  expect(work(await plan(example))).toEqual([]);
});

test("a denied CreateRouteTable fails at once, blocks what needs a table, and lets the rest finish", async () => {
  proxy.reset({ deny: ["CreateRouteTable"] });
  const result = await attempt(example);
  const withStatus = (wanted) => result.outcomes.filter(({ status }) => status === wanted).map(({ key }) => key);
  expect(proxy.counts().CreateRouteTable).toBe(4);
  expect(typesOf(withStatus("failed"))).toEqual(["RouteTable"]);
  expect(typesOf(withStatus("blocked")).sort()).toEqual(["Route", "RouteTableAssociation"]);
  expect(failures(result)).toContainEqual(expect.stringContaining("CreateRouteTable: UnauthorizedOperation"));
  expect(withStatus("created")).toContain("Instance/bastion");
  proxy.reset();
  await converge(example);
});

test("the built command applies the example, finds nothing to do, and destroys it", async () => {
  const root = join(import.meta.dirname, "../..");
  const options = { cwd: join(root, "examples/network"), env: { ...proxy.env, ...exampleEnv } };
  const tasks = async (...args) =>
    (await runProcess(process.execPath, [join(root, "packages/cli/bin/tasks.js"), ...args], options)).stdout;
  expect(await tasks("run", "--target=direct")).toContain("39 created");
  expect(await tasks("run", "--detailed-exitcode")).toContain("39 unchanged");
  expect(await tasks("destroy", "--yes")).toContain("39 deleted");
});
