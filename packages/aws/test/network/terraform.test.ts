import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineTask, derive, run, secret, text, UNKNOWN, z } from "@taskwright/core";
import { Secret } from "@taskwright/stores";
import { findPrograms, runProcess } from "@taskwright/testing";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { cloudup, ElasticIp, NodeConfig, Vpc } from "../../src/index.ts";
import { expression, quote } from "../../src/terraform/expression.ts";
import { configOf, problems, subnetIn, vpcWith } from "./account.ts";
import { wholeNetwork } from "./whole.ts";

let out: string;
beforeEach(async () => {
  out = await mkdtemp(join(tmpdir(), "taskwright-tf-"));
});
afterEach(() => rm(out, { recursive: true }));

// Any request would fail, since nothing listens there and there are no credentials.
const env = { AWS_ENDPOINT_URL: "http://127.0.0.1:1" };
const attempt = (tasks, options = {}) =>
  run(Array.isArray(tasks) ? configOf(tasks) : tasks, { target: "terraform", out, env, ...options });

async function render(tasks) {
  expect(problems(await attempt(tasks))).toEqual([]);
  return (await readFile(join(out, "taskwright.tf"), "utf8")).replace(/ +=/g, " =");
}

async function tofu(...args) {
  const programs = await findPrograms({
    programs: ["tofu"],
    packages: ["opentofu=1.11", "terraform-provider-aws=6"],
    files: ["plugins"],
  });
  return (await runProcess(programs.tofu, args, { cwd: out, env: { HOME: out } })).stdout;
}

test("the output is the same in any order, formatted, and has references as expressions", async () => {
  const written = await render(wholeNetwork().tasks);
  expect(await render(wholeNetwork().tasks.reverse())).toBe(written);
  expect(written).toContain("ipv6_cidr_block = cidrsubnet(aws_vpc.main.ipv6_cidr_block, 8, 1)");
  expect(written).toContain("nat_gateway_id = aws_nat_gateway.main.id");
  expect(written).toContain("depends_on = [aws_internet_gateway.main]");
  expect(await tofu("fmt", "-check", "-diff")).toBe("");
});

test("a shared resource is its id", async () => {
  const vpc = Vpc("main", { id: "vpc-0123abcd" });
  const written = await render([vpc, subnetIn(vpc, 1, { ipv6Cidr: "/64#2" })]);
  expect(written).toContain('vpc_id = "vpc-0123abcd"');
  expect(written).toContain("cidrsubnet(data.aws_vpc.s1.ipv6_cidr_block, 8, 2)");
  expect(written).not.toContain('resource "aws_vpc"');
});

test("OpenTofu reads any text back as it was, around expressions too", async () => {
  const piece = fc.string({ unit: fc.constantFrom(...'$%{}~"\\\n\r\t\u0001 ué😀'), maxLength: 6 });
  const cases = await fc.sample(fc.array(piece, { minLength: 1, maxLength: 3 }), { seed: 4, numRuns: 3000 });
  const values = cases.map((pieces) => quote(pieces.join(expression('upper("x")'))));
  await writeFile(join(out, "main.tf"), `output "all" {\n value = [\n${values.join(",\n")}\n]\n}\n`);
  await tofu("apply", "-auto-approve");
  expect(JSON.parse(await tofu("output", "-json", "all"))).toEqual(cases.map((pieces) => pieces.join("X")));
});

test("a reference works in text, and fails clearly in any other computation", async () => {
  const vpc = vpcWith();
  const tagged = (value) => [vpc, ElasticIp("a", { tags: { value } })];
  expect(await render(tagged(text`in ${text`${vpc.out.id}!`}`))).toContain(`value = "in $\{aws_vpc.main.id}!"`);
  expect(await render(tagged(vpc.out.cidr.map((cidr) => cidr.split("/")[1])))).toContain('value = "16"');
  for (const value of [
    vpc.out.id.map((id) => id.replace("vpc-", "")),
    text`a${vpc.out.id.map((id) => id.length)}`,
    derive([text`${vpc.out.id}`], ([id]) => id.toUpperCase()),
  ]) {
    expect(problems(await attempt(tagged(value)))).toEqual([
      expect.stringContaining("tags is computed from Vpc/main.out.id"),
    ]);
  }
});

test("an expression never reaches a task that really writes", async () => {
  const Note = defineTask({
    type: "Note",
    spec: { body: z.string() },
    find: () => undefined,
    render: () => expect.unreachable(),
  });
  const vpc = vpcWith();
  expect(problems(await attempt([vpc, Note("a", { body: vpc.out.id })]))[0]).toContain("Note/a has no Terraform form");
});

test("secrets become sensitive variables", async () => {
  const vpc = vpcWith();
  const stored = Secret("stored", { value: "canary-stored" });
  const tags = {
    open: "plain",
    whole: secret("canary-whole"),
    mixed: text`${vpc.out.id}:${secret("canary-mixed")}`,
    mapped: secret("canary-mapped").map((value) => value.toUpperCase()),
    stored: text`is ${stored.out.value}`,
  };
  const written = await render(configOf([vpc, stored, ElasticIp("a", { tags })], { configBase: join(out, "base") }));
  expect(written).not.toMatch(/canary/i);
  expect(written.match(/sensitive = true/g)).toHaveLength(4);
  expect(written).toContain('open = "plain"');
  expect(written).toContain(`mixed = "$\{aws_vpc.main.id}:$\{var.ElasticIp_a_tags_mixed_1}"`);
  expect(await readdir(out)).toEqual(["taskwright.tf"]);
  expect(problems(await attempt([vpcWith({ ipv6: secret(true) })]))[0]).toContain("only secret text");
});

test("names that would collide are refused", async () => {
  expect(problems(await attempt([ElasticIp("a.b"), ElasticIp("a/b")]))[0]).toMatch(
    /ElasticIp\/a.b and ElasticIp\/a.b would both be/,
  );
  expect(await readdir(out)).toEqual([]);
});

test("each context has its own provider", async () => {
  const contexts = [
    cloudup({ region: "us-east-1" }, [vpcWith()]),
    cloudup({ name: "eu", region: "eu-west-1" }, [vpcWith()]),
  ];
  const written = await render({ name: "shop", contexts });
  expect(written).toContain('provider "aws" {\n  alias = "eu"\n  region = "eu-west-1"\n}');
  expect(written).toMatch(/"aws_vpc" "eu_main" \{[^}]*provider = aws.eu/);
});

test("it overwrites neither someone else's file, nor a whole config with a part of it", async () => {
  const tasks = [vpcWith(), ElasticIp("a")];
  expect(problems(await attempt(tasks, { out: undefined }))[0]).toContain("Pass --out DIR");
  await render(tasks);
  expect(problems(await attempt(tasks, { only: ["Vpc"] }))[0]).toContain("leaves out ElasticIp/a");
  expect(problems(await attempt(configOf(tasks, {}, "other")))[0]).toContain("was not generated from this config");
});

test("a NodeConfig is skipped, and a reference in it is known after apply", async () => {
  const vpc = vpcWith();
  const nodes = NodeConfig("web", { values: { vpc: vpc.out.id } });
  const outcome = (await attempt([vpc, nodes])).outcome(nodes);
  expect(outcome).toMatchObject({ status: "skipped", reason: "--target=terraform publishes nothing" });
  expect(outcome.changes).toEqual([{ path: ["values"], before: undefined, after: { vpc: UNKNOWN } }]);
});
