import { chmodSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { config, project } from "./project.ts";

const EMPTY = 'export default { name: "test", contexts: [] };';
const manifest = JSON.stringify({ type: "module", exports: "./index.js" });

test.each(["mts", "js", "mjs"])("finds tasks.config.%s", async (extension) => {
  const { tasks } = project({ [`tasks.config.${extension}`]: config('Item("a")') });
  expect((await tasks("run")).stdout).toContain("1 to create");
});

test("each file has its own import.meta, and may await at the top level", async () => {
  const report = "console.log(JSON.stringify([import.meta.url, import.meta.dirname, import.meta.resolve('./x')]));";
  const { tasks, dir } = project({
    "a b#%/lib/where.ts": `#!/usr/bin/env node\r\nenum Kind { A }\r\nawait null;\r\n${report}`,
    "a b#%/tasks.config.ts": `\uFEFFimport "./lib/where.js";\n${report}\nthrow new Error("here");`,
  });
  const expected = ["a b#%/lib/where.ts", "a b#%/tasks.config.ts"].map((name) => {
    const url = pathToFileURL(join(dir, name));
    return JSON.stringify([url, join(dir, name, ".."), new URL("./x", url)]);
  });
  const { stderr } = await tasks("run", "-c", "a b#%/tasks.config.ts");
  expect(stderr.split("\n")).toEqual([...expected, "error: a b#%/tasks.config.ts:3: here", ""]);
});

test("imports JSON, CommonJS and files chosen while it runs", async () => {
  const { tasks } = project({
    "data.json": '{ "a": 1 }',
    "old.cjs": 'module.exports = require("node:path").basename(__filename);',
    "env/prod.ts": "export const size: number = 3;",
    "tasks.config.ts": `import data from "./data.json" with { type: "json" };
      import old from "./old.cjs";
      const env = process.env.NOT_SET ?? "prod";
      console.log(data.a, old, (await import("./env/" + env + ".ts")).size);
      ${EMPTY}`,
  });
  expect((await tasks("run")).stderr).toBe("1 old.cjs 3\n");
});

test("relative paths start at the config, unless it gives a dir", async () => {
  const { start, has, dir, write } = project(config('Item("a")'));
  mkdirSync(join(dir, "elsewhere"));
  const apply = () => start(["run", "--target=direct", "-c", "../tasks.config.ts"], { cwd: join(dir, "elsewhere") });
  await apply();
  write(config('Item("b")').replace('name: "test"', 'name: "test", dir: "data"'));
  await apply();
  expect([has("store/a"), has("data/store/b"), has("elsewhere/store")]).toEqual([true, true, false]);
});

test("loading writes no file, beside the config or in the temporary directory", async () => {
  const { start, dir } = project({ "locked/tasks.config.ts": `import "@taskwright/host"; ${EMPTY}` });
  const before = readdirSync(dir, { recursive: true });
  chmodSync(join(dir, "locked"), 0o555);
  const { code } = await start(["run", "-c", "locked"], { env: { TMPDIR: dir } });
  chmodSync(join(dir, "locked"), 0o755);
  expect(code).toBe(0);
  expect(readdirSync(dir, { recursive: true })).toEqual(before);
});

test("the project's own copy of a package wins", async () => {
  const { tasks } = project({
    "node_modules/@taskwright/host/package.json": manifest,
    "node_modules/@taskwright/host/index.js": 'export const File = "the project\'s";',
    "tasks.config.ts": `import { File } from "@taskwright/host"; console.log(File); ${EMPTY}`,
  });
  expect((await tasks("run")).stderr).toBe("the project's\n");
});

test("an installed task package falls back to the CLI's core too", async () => {
  const { tasks } = project({
    "node_modules/zones/package.json": manifest,
    "node_modules/zones/index.js": 'export { Task } from "@taskwright/core";',
    "tasks.config.ts": `import * as zones from "zones"; import { Task } from "@taskwright/core";
      console.log(zones.Task === Task); ${EMPTY}`,
  });
  expect((await tasks("run")).stderr).toBe("true\n");
});

test("a config runs on a second copy of core", async () => {
  const { tasks, dir } = project(
    config('a, Item("b", { value: [a.out.id, secret("hunter2")] })', 'const a = Item("a");'),
  );
  mkdirSync(join(dir, "node_modules/@taskwright"), { recursive: true });
  symlinkSync(join(import.meta.dirname, "../../core"), join(dir, "node_modules/@taskwright/core"));
  expect((await tasks("run")).stdout).toMatch(/\(known after apply\)\n.*\(secret\)/);
});
