import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runProcess, scratchDirectory, startAwsEmulator, startControlPlane } from "@taskwright/testing";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { blocks, pages, ROOT } from "./blocks.ts";

const BIN = join(ROOT, "packages/cli/bin/tasks.js");
const CONFIG_MAP = "{ apiVersion: v1, kind: ConfigMap, metadata: { name: shop }, data: { open: always } }";

let scratch;
beforeAll(async () => {
  scratch = await scratchDirectory();
  symlinkSync(join(ROOT, "test/node_modules"), join(scratch.path, "node_modules"));
  cpSync(join(import.meta.dirname, "givens.ts"), join(scratch.path, "givens.ts"));
  await scratch.write("package.json", '{ "type": "module" }');
  await scratch.write("deploy/shop.yaml", CONFIG_MAP);
  await scratch.write("nginx.conf", "events {}\n");
  await scratch.write("tasks.config.ts", readFileSync(join(ROOT, "packages/cli/templates/project/tasks.config.ts")));
  await runProcess(process.execPath, [BIN, "new", "dns", "--no-install"], { cwd: scratch.path });
  for (const { file, source } of blocks) await scratch.write(file, source);
});
afterAll(() => scratch.remove());

test("every example compiles", async () => {
  const compilerOptions = {
    noEmit: true,
    emitDeclarationOnly: false,
    declaration: false,
    declarationMap: false,
    verbatimModuleSyntax: false,
    rootDir: ".",
    typeRoots: [join(ROOT, "node_modules/@types")],
  };
  const config = { extends: join(ROOT, "tsconfig.base.json"), compilerOptions, include: ["*.ts"] };
  await scratch.write("tsconfig.json", JSON.stringify(config));
  const { stdout, exitCode } = await runProcess(join(ROOT, "node_modules/.bin/tsc"), [], {
    cwd: scratch.path,
    allowFailure: true,
  });
  expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 0 });
  expect(blocks.length).toBeGreaterThan(15);
});

test("every link to a file leads to one", () => {
  const broken = pages.flatMap((page) =>
    [...readFileSync(join(ROOT, page), "utf8").matchAll(/\]\(([^):#]+)(?:#[^)]*)?\)/g)]
      .filter(([, path]) => !existsSync(join(ROOT, dirname(page), path)))
      .map(([, path]) => `${page}: ${path}`),
  );
  expect(broken).toEqual([]);
});

// A fragment leans on what its page leaves out, and a host context with no root would change this machine.
const runnable = blocks.filter(({ isWhole, code }) => isWhole && !/\b(nodeup|install)\((?!\{ root: "\.\/)/.test(code));
const isConfig = ({ code }) => code.includes("export default defineConfig");

describe("on throwaway services", () => {
  let plane;
  let aws;
  let options;
  beforeAll(async () => {
    [plane, aws] = await Promise.all([startControlPlane(), startAwsEmulator()]);
    await plane.kubectl(["create", "namespace", "shop"]);
    const secrets = { DB_PASSWORD: "correct-horse", TOKEN: "battery-staple" };
    options = { cwd: scratch.path, env: { ...process.env, ...plane.env, ...aws.env, ...secrets } };
  });
  afterAll(() => Promise.all([plane?.stop(), aws?.stop()]));

  test.each(runnable.filter(isConfig))("$file applies, converges and is destroyed", async ({ file }) => {
    const tasks = (...args) => runProcess(process.execPath, [BIN, ...args, "-c", file], options);
    expect((await tasks("run", "--target=direct")).stdout).toContain("created");
    await tasks("run", "--detailed-exitcode");
    await tasks("destroy", "--yes");
  });

  test.each(runnable.filter((block) => !isConfig(block)))("$file runs", async ({ file }) => {
    const outfile = join(scratch.path, `${file}.js`);
    await build({
      entryPoints: [join(scratch.path, file)],
      outfile,
      bundle: true,
      packages: "external",
      format: "esm",
      platform: "node",
      target: "node26",
    });
    const { exitCode, stdout, stderr } = await runProcess(process.execPath, [outfile], {
      ...options,
      allowFailure: true,
    });
    expect(exitCode, stdout + stderr).toBe(0);
  });
});
