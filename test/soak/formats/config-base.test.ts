import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { awsEnvironment } from "@taskwright/testing";
import { afterAll, expect, test } from "vitest";
import { LONG } from "../../effort.ts";
import { exits } from "../../kube/support.ts";
import { project, tree } from "../input/project.ts";

const FIXTURE = new URL("../../../packages/stores/test/fixtures/v1", import.meta.url);

/** On a node, its one file needs something of each format. */
const CONFIG = `
import { cloudup, NodeConfig, Subnet } from "@taskwright/aws";
import { defineTask, derive } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
import { Keypair, Secret } from "@taskwright/stores";

const subnet = Subnet("a", { vpcId: "vpc-1", zone: "us-east-1a", cidr: "10.0.1.0/24" });
const web = NodeConfig("web", { values: { workers: 4, proxy: null } });
const ca = Keypair("ca", { usage: "ca", subject: "Throwaway CA" });
const db = Secret("db", { value: "throwaway-password" });
const Published = defineTask({
  type: "Published",
  spec: {},
  find: (ctx) => ctx.services.nodeConfig.read(ctx),
  render() {},
  outputs: { values: (values) => values },
});
const published = Published("web", {});
const all = [subnet.out.id, published.out.values, db.out.value, ca.out.certificate, ca.out.privateKey];
export default {
  name: "shop",
  contexts: [
    cloudup({ region: "us-east-1", configBase: "./state" }, [subnet, web, ca, db]),
    nodeup({ root: "./node", configBase: "./state" }, [published, File("/all.json", { contents: derive(all, JSON.stringify) })]),
  ],
};`;

// A node never calls EC2, so this one refuses everything.
const ec2 = createServer((_, response) => response.writeHead(403).end());
await once(ec2.listen(0, "127.0.0.1"), "listening");
afterAll(() => ec2.close().closeAllConnections());

async function node() {
  const env = { ...awsEnvironment(`http://127.0.0.1:${ec2.address().port}`), TASKWRIGHT_NODE_GROUP: "web" };
  const made = await project({ "tasks.config.ts": CONFIG }, env);
  cpSync(FIXTURE, made.at("state"), { recursive: true });
  const read = (...names) => readFileSync(made.at(...names), "utf8");
  return { ...made, read, apply: () => made.tasks(["run", "--target=local", "--max-task-duration=30s"]) };
}

test("a node configures itself from version 1 of the stores and of what is published", async () => {
  const { apply, read } = await node();
  exits(0, await apply());
  expect(JSON.parse(read("node/all.json"))).toEqual([
    "subnet-0a1b2c3d",
    { workers: 4, proxy: null },
    "throwaway-password",
    JSON.parse(read("state/pki/issued/ca.json")).certificate,
    JSON.parse(read("state/pki/private/ca.json")).privateKey,
  ]);
});

// The package's own tests damage the keystore and the secret store under the run that writes them.
const PUBLISHED = ["published/shop/outputs/cloudup.json", "published/shop/nodes/web.json"];
const STORED = ["secrets/db.json", "pki/issued/ca.json", "pki/private/ca.json"];
const DAMAGE = [
  ["is corrupt", (text) => text.slice(0, -10)],
  ["has a newer format", (text) => text.replace('"version": 1', '"version": 2')],
];

test.for([...PUBLISHED, ...(LONG ? STORED : [])].flatMap((file) => DAMAGE.map((damage) => [file, ...damage])))(
  "a node that finds that %s %s says so, and keeps its file",
  async ([file, problem, damage]) => {
    const { apply, read, write, at } = await node();
    await write("node/all.json", "before", { mode: 0o600 });
    await write(`state/${file}`, damage(read("state", file)));
    const before = tree(at("state"));
    expect(exits(1, await apply()).output).toContain(`state/${file} ${problem}`);
    expect([read("node/all.json"), tree(at("state"))]).toEqual(["before", before]);
  },
);
