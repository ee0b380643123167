import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./project.ts";

test("init keeps what a project has, and a second one changes nothing", async () => {
  const own = {
    name: "mine",
    type: "commonjs",
    scripts: { typecheck: "make" },
    dependencies: { "@taskwright/core": "file:core.tgz", taskwright: "file:elsewhere", typescript: "5" },
  };
  const files = { "tasks.config.mjs": "// mine", "tsconfig.json": "// mine" };
  const { tasks, dir, has } = project({ ...files, "package.json": `\uFEFF${JSON.stringify(own, null, "\t")}` });
  const read = (name) => readFileSync(join(dir, name), "utf8");

  expect((await tasks("init", "--no-install")).code).toBe(0);
  expect(Object.keys(files).map(read)).toEqual(Object.values(files));
  expect(["tasks.config.ts", ".taskwright/core", ".taskwright/host"].map(has)).toEqual([false, false, true]);
  expect(JSON.parse(read("package.json"))).toMatchObject(own);
  expect(JSON.parse(read("package.json")).devDependencies.typescript).toBeUndefined();
  expect(read("package.json")).toContain('\n\t"name"');

  expect((await tasks("init", "--no-install")).stdout).not.toMatch(/created|updated/);
});

test("a broken package.json is named, and nothing is written", async () => {
  const { tasks, has } = project({ "package.json": "{ name: 1 }" });
  expect(await tasks("init")).toMatchObject({ code: 1, stderr: expect.stringContaining("error: package.json: ") });
  expect(has("tasks.config.ts")).toBe(false);
});

test("a project in a directory of any name runs before anything is installed", async () => {
  const { tasks } = project();
  expect((await tasks("init", "Bob's Shop $1", "--no-install")).stdout).toContain(String.raw`cd 'Bob'\''s Shop $1'`);
  expect((await tasks("run", "-c", "Bob's Shop $1")).stdout).toContain("2 to create");
});

test.each(["delete", "secret", "acme", "@shop/feature-flags"])("the example of new %s applies", async (name) => {
  const { tasks } = project();
  await tasks("new", name, "--no-install");
  expect((await tasks("run", "--target=direct", "-c", name.split("/").at(-1))).stdout).toContain("1 created");
});

test.each([
  ["../up", "is not a package name"],
  ["My Tasks", "is not a package name"],
  ["direct", "is taken"],
  ["full", "exists and is not empty"],
])("new %s is refused", async (name, reason) => {
  const { tasks, has } = project({ "full/notes": "" });
  expect(await tasks("new", name)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  expect(has(join(name, "README.md"))).toBe(false);
});
