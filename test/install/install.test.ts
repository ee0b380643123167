import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { elsewhere, pack, ROOT } from "./support.ts";

// An install from git builds the last commit, which is slow. "root" is the tarball that such a build ends in.
const QUICK = [
  ["root", "npm"],
  ["tarballs", "pnpm"],
];
const ALL = ["tarballs", "git"].flatMap((source) => ["npm", "pnpm"].map((installer) => [source, installer]));
const isFull = process.env.INSTALL === "all";

const LIBRARY = `import { run } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
for (const name of ["aws", "kubernetes", "stores", "testing"]) await import("@taskwright/" + name);
const { summary } = await run({ name: "library", contexts: [nodeup({ root: "." }, [File("/a", { contents: "" })])] });
console.log(summary.created);`;

// An unresolved type would be `any`, and tsc fails on an expected error that does not come.
const TYPES = `import { Subnet, Vpc } from "@taskwright/aws";
import { z } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
import { kubernetes } from "@taskwright/kubernetes";
import { Keypair } from "@taskwright/stores";
import { freePort } from "@taskwright/testing";
const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
Subnet("a", { vpcId: vpc.out.id, cidr: "10.0.1.0/24", zone: "us-east-1a" });
${[
  'Vpc("a", { cidr: 1 })',
  "vpc.out.missing",
  'File("/a", { contents: 1 })',
  "nodeup({}, [vpc])",
  "kubernetes({ namespace: 1 }, [])",
  'Keypair("a", { usage: "other" })',
  "z.string().missing",
  "freePort().missing",
]
  .map((wrong) => `// @ts-expect-error\n${wrong};`)
  .join("\n")}`;

const mixed = (from) => `import { defineConfig, secret, text } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";
import { DnsItem, dns } from "${from}";
const motd = File("/etc/motd", { contents: "Hello" });
const item = DnsItem("www", { value: text\`\${motd.out.path} \${secret("hunter2-hunter2")}\` });
export default defineConfig({
  name: "mixed",
  contexts: [dns({ dir: "./data" }, [item]), nodeup({ root: "./mixed" }, [motd, File("/id", { contents: item.out.id })])],
});`;

let scratch;
let packed;
beforeAll(async () => {
  scratch = await scratchDirectory();
  packed = await pack(scratch.path);
});
afterAll(() => scratch.remove());

test.each(isFull ? ALL : QUICK)("from %s with %s", { timeout: 600_000 }, async (source, installer) => {
  const { sh, write, dir } = await elsewhere();
  const commit = source === "git" ? await sh('git -C "$1" rev-parse HEAD', ROOT) : "";
  const gitUrl = `git+${pathToFileURL(ROOT)}#${commit.trim()}`;
  const specifiers = { root: [packed.root], tarballs: packed.packages, git: [gitUrl] }[source];
  const add = installer === "npm" ? "npm install" : "pnpm add";
  const tasks = installer === "npm" ? "npx tasks" : "pnpm exec tasks";
  const builds = source === "git" ? '--allow-build=esbuild --allow-build="taskwright@$1"' : "--allow-build=esbuild";
  await sh(`${add} ${installer === "pnpm" ? builds : ""} "$@"`, ...specifiers);

  await sh(`${tasks} init`);
  expect(await sh(`${tasks} run`)).toContain("Plan: 2 to create.");
  await sh(`${tasks} run --target=direct`);
  expect(readFileSync(join(dir, "node/etc/app.conf"), "utf8")).toBe("banner = /etc/motd\n");

  await write("library.mjs", LIBRARY);
  expect(await sh("node library.mjs")).toBe("1\n");

  await sh(`${tasks} new dns`);
  expect(await sh(`cd dns && ${installer === "npm" ? "npm" : "node --run"} test`)).toContain("pass 1");

  // The package gets a copy of core to itself, unpacked so that no installer can share it.
  const core = packed.packages.find((file) => file.includes("taskwright-core"));
  await sh('cp -R dns own && cd own && rm -r test && npm pkg delete devDependencies && npm install "$1"', core);
  await write("own.config.ts", mixed("./own/src/index.ts"));
  await write("types.ts", TYPES);
  await sh(`${installer} run typecheck`);
  const applied = await sh(`${tasks} run -c own.config.ts --target=direct --verbose`);
  expect(applied).toContain("3 created");
  expect(applied).not.toContain("hunter2");
  const item = JSON.parse(readFileSync(join(dir, "data/www.json"), "utf8"));
  expect(item).toMatchObject({ id: readFileSync(join(dir, "mixed/id"), "utf8"), value: "/etc/motd hunter2-hunter2" });

  if (!isFull) return;
  // A colleague's clone: only what would be committed, and the lockfile decides.
  await sh(`rm -rf node_modules own && ${installer === "npm" ? "npm ci" : "pnpm install --frozen-lockfile"}`);
  await sh(`cd dns && npm pack && cd .. && ${add} ./dns/taskwright-dns-0.1.0.tgz`);
  await write("own.config.ts", mixed("taskwright-dns"));
  await sh(`${installer} run typecheck && ${tasks} run -c own.config.ts --detailed-exitcode`);
});

test("a CLI that the project has not installed is linked", async () => {
  const { sh } = await elsewhere();
  await sh('node "$1" new @shop/feature-flags', join(ROOT, "packages/cli/bin/tasks.js"));
  expect(await sh("cd feature-flags && npm run typecheck && npm test && npx tasks run")).toContain("1 to create");
});

test("publint finds nothing in any tarball", async () => {
  const { publint } = await import("publint");
  for (const file of [packed.root, ...packed.packages]) {
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(file)).buffer },
      level: "warning",
    });
    expect(messages, file).toEqual([]);
  }
});

test.runIf(isFull)("are-the-types-wrong finds nothing in any tarball", async () => {
  for (const file of [packed.root, ...packed.packages]) {
    await runProcess(join(ROOT, "test/node_modules/.bin/attw"), [file, "--profile", "esm-only"]);
  }
});
