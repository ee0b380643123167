import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cloudup, NodeConfig, Subnet, Vpc } from "@taskwright/aws";
import { AccessDenied, defineTask, destroy, run, secret, text, z } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
import { Keypair, openConfigBase, openKeystore, Secret } from "@taskwright/stores";
import { expect, test, vi } from "vitest";
import { failures, succeeded, useAccount } from "../aws/account.ts";
import { filesIn, scratch } from "./support.ts";

const { proxy, ec2 } = await useAccount();

const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
const subnetAt = (name, cidr, options?) => Subnet(name, { vpcId: vpc.out.id, cidr, zone: "us-east-1a" }, options);
const [a, b] = [subnetAt("a", "10.0.1.0/24"), subnetAt("b", "10.0.2.0/24")];
const ON_NODE = { target: "local", env: { ...proxy.env, TASKWRIGHT_NODE_GROUP: "web" } };

const Echo = defineTask({
  type: "Echo",
  spec: { value: z.string() },
  find: (_, { spec }) => spec,
  render() {},
  outputs: { value: ({ value }) => value, plain: () => "plain" },
});

async function fleet() {
  const { path: dir } = await scratch();
  const file = join(dir, "state/published/shop/outputs/cloudup.json");
  const start =
    (verb) =>
    (cloud, { host = [], services = {}, ...options } = {}) => {
      const contexts = [
        cloudup({ configBase: "state", services }, cloud),
        nodeup({ root: "node", configBase: "state" }, host),
      ];
      return verb({ name: "shop", dir, contexts }, { target: "direct", env: proxy.env, ...options });
    };
  const published = () => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).tasks : {});
  return {
    dir,
    file,
    apply: start(run),
    destroy: start(destroy),
    published,
    keys: () => Object.keys(published()),
    read: (path) => readFileSync(join(dir, "node", path), "utf8"),
  };
}

test("a partial or failed run keeps what is still valid, and withdraws what is gone", async () => {
  const { apply, published, keys } = await fleet();
  succeeded(await apply([vpc, a, b]));
  const all = published();
  expect(keys()).toEqual(["Subnet/a", "Subnet/b", "Vpc/main"]);

  succeeded(await apply([vpc, a, b], { only: ["Vpc"] }));
  succeeded(await apply([vpc, a, b], { lifecycleOverrides: { Subnet: "Ignore" } }));
  succeeded(await apply([vpc, a, b], { phase: "security" }));
  succeeded(await apply([vpc, a]));
  expect((await apply([vpc, subnetAt("a", "10.0.9.0/24")], { deletionMode: "all" })).ok).toBe(false);
  proxy.reset({ refuse: () => "InvalidParameterValue" });
  expect((await apply([vpc])).ok).toBe(false);
  expect(published()).toEqual(all);

  await ec2.deleteSubnet({ SubnetId: all["Subnet/a"].outputs.id });
  proxy.reset({ deny: ["CreateSubnet"] });
  expect((await apply([vpc, a, b])).ok).toBe(false);
  expect(keys()).toEqual(["Subnet/b", "Vpc/main"]);

  succeeded(await apply([vpc, subnetAt("c", "10.0.2.0/24", { renamedFrom: "b" })]));
  expect(published()).toMatchObject({ "Subnet/b": all["Subnet/b"], "Subnet/c": all["Subnet/b"] });
  succeeded(await apply([vpc], { deletionMode: "all" }));
  expect(keys()).toEqual(["Vpc/main"]);
});

test("a destroy withdraws only what it got rid of, and a whole one leaves nothing published", async () => {
  const { dir, apply, destroy, keys } = await fleet();
  const shared = Vpc("shared", { id: (await ec2.createVpc({ CidrBlock: "10.9.0.0/16" })).Vpc.VpcId });
  const tasks = [vpc, a, shared, NodeConfig("web", { values: {} })];
  succeeded(await apply(tasks));
  proxy.reset({ refuse: () => "InvalidParameterValue" });
  expect((await destroy(tasks)).ok).toBe(false);
  expect(keys()).toHaveLength(4);
  proxy.reset();
  succeeded(await destroy(tasks, { only: ["Subnet"] }));
  expect(keys()).toEqual(["NodeConfig/web", "Vpc/main", "Vpc/shared"]);
  succeeded(await destroy(tasks));
  expect(filesIn(join(dir, "state/published"))).toEqual({});
});

test("a file of a newer format stops the run before any write", async () => {
  const { file, apply } = await fleet();
  await apply([vpc]);
  writeFileSync(file, readFileSync(file, "utf8").replace('"version": 1', '"version": 2'));
  proxy.reset();
  expect(failures(await apply([vpc, a])).join()).toContain("has a newer format");
  expect(proxy.writes()).toEqual({});
});

test("no secret is published, and a node that needs one is told so", async () => {
  const { dir, apply, published } = await fleet();
  const [password, ca] = [Secret("db", { value: "canary-one" }), Keypair("ca", { usage: "ca" })];
  const echo = Echo("url", { value: text`db://${password.out.value}` });
  const config = NodeConfig("web", { values: { url: echo.out.value } });
  expect(failures(await apply([password, ca, echo, config])).join()).toContain("NodeConfig/web: holds a secret");
  expect(failures(await apply([NodeConfig("web", { values: { a: [secret("canary-two")] } })])).join()).toContain(
    "holds a secret",
  );
  expect(published()).toEqual({ "Echo/url": { outputs: { plain: "plain" }, withheld: ["value"] } });
  expect(JSON.stringify(filesIn(join(dir, "state/published")))).not.toMatch(/canary|PRIVATE/);

  const host = [File("/url", { contents: echo.out.value })];
  expect(failures(await apply([password, echo], { ...ON_NODE, host })).join()).toContain("not published to nodes");
});

test("a node reads a private key only if a task uses it", async () => {
  const { dir, apply, read } = await fleet();
  const ca = Keypair("ca", { usage: "ca" });
  const { certificate, privateKey } = (await apply([ca])).outputs(ca);
  const denied = () => Promise.reject(new AccessDenied("denied"));
  const services = { keystore: { ...openKeystore(openConfigBase(join(dir, "state"))), keypair: denied } };
  const host = [File("/crt", { contents: ca.out.certificate }), File("/key", { contents: ca.out.privateKey })];

  expect(await apply([ca], { ...ON_NODE, services, host: [host[0]] })).toMatchObject({ ok: true, warnings: [] });
  expect((await apply([ca], { ...ON_NODE, services, host })).summary).toMatchObject({ unchanged: 1, blocked: 1 });
  succeeded(await apply([ca], { ...ON_NODE, host }));
  expect([read("crt"), read("key")]).toEqual([certificate, privateKey.reveal()]);
});

test("a node waits for what is not published yet, and says so at its deadline", async () => {
  const { apply, read } = await fleet();
  const host = [File("/subnet", { contents: a.out.id })];
  const late = await apply([vpc, a], { ...ON_NODE, host, maxTaskDuration: 300 });
  expect(failures(late).join()).toMatch(/Subnet\/a: timed out.*cloudup has not published it in .*state yet/);
  expect(proxy.calls).toEqual([]);

  const booting = apply([vpc, a], { ...ON_NODE, host });
  const built = await apply([vpc, a], { target: "aws" });
  succeeded(await booting);
  expect(read("subnet")).toBe(built.outputs(a).id);
});

test("a workstation asks EC2, and does not act on what was published", async () => {
  const { dir, apply } = await fleet();
  await ec2.deleteSubnet({ SubnetId: (await apply([vpc, a])).outputs(a).id });
  const result = await apply([vpc, a], { target: "local", host: [File("/subnet", { contents: a.out.id })] });
  expect(failures(result).join()).toContain("does not exist");
  expect(existsSync(join(dir, "node/subnet"))).toBe(false);
});

test("a task reads the node config that the same run publishes, and never the one before", async () => {
  const { apply, read } = await fleet();
  const Told = defineTask({
    type: "Told",
    spec: {},
    find: async (ctx) => ({ values: await ctx.services.nodeConfig.read(ctx) }),
    render() {},
    outputs: { json: ({ values }) => JSON.stringify(values) },
  });
  const told = Told("node");
  const host = [told, File("/told", { contents: told.out.json })];
  for (const values of [{ workers: 4, proxy: { port: 1 } }, { proxy: { host: null } }]) {
    const cloud = [vpc, NodeConfig("nodeup", { values }, { dependsOn: [vpc] })];
    const plan = succeeded(await apply(cloud, { host, target: "dryrun" }));
    expect(plan.outputs(told)).toEqual({});
    succeeded(await apply(cloud, { host }));
    expect(JSON.parse(read("told"))).toEqual(values);
    expect((await apply(cloud, { host, target: "dryrun" })).changed).toBe(false);
  }
});

test("outputs are published while the run goes on, but never those of a rehearsal", async () => {
  const { apply, published } = await fleet();
  await apply([vpc, a]);
  const before = published();
  const seen = [];
  const Slow = defineTask({
    type: "Slow",
    spec: {},
    async find(ctx) {
      if (ctx.dryRun) await sleep(1300);
      else await vi.waitUntil(() => published()["Subnet/b"], 10_000);
      seen.push(published());
      return {};
    },
    render() {},
  });
  const moved = subnetAt("a", "10.0.9.0/24");
  const host = [Slow("node", {}, { dependsOn: [moved, b] })];
  const result = succeeded(await apply([vpc, moved, b], { host, replace: ["Subnet/a"] }));
  expect(seen[0]).toEqual(before);
  expect(seen[1]["Subnet/b"].outputs.id).toBe(result.outputs(b).id);
  expect(published()["Subnet/a"].outputs.id).toBe(result.outputs(moved).id);
});
