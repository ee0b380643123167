import { existsSync, readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import own from "../../package.json" with { type: "json" };
import { findProject, TOOLS, taskwrightDependencies } from "./dependencies.ts";
import { create, json, nextSteps, TSCONFIG, template } from "./files.ts";
import type { ProjectFlags } from "./index.ts";
import { install, installerFor } from "./installer.ts";
import { extendManifest } from "./manifest.ts";
import { namesFor } from "./names.ts";

export async function newPackage(name: string, flags: ProjectFlags): Promise<void> {
  const names = await namesFor(name);
  const folder = basename(name);
  const dir = resolve(folder);
  if (existsSync(dir) && readdirSync(dir).length > 0) throw new Error(`${folder} exists and is not empty`);
  // Inside a project, the package uses the project's Taskwright.
  const project = findProject(dir)?.dir ?? dir;
  const installer = installerFor(project);

  create(dir, {
    ...template("package", (text) => text.replace(/acme-\w+|acme|Acme/g, (word) => names[word] ?? word)),
    "package.json": json(manifest(names["acme-package"] ?? name)),
    "tsconfig.json": TSCONFIG,
    ".gitignore": "node_modules\n/data\n",
  });
  const taskwright = taskwrightDependencies(project, installer);
  extendManifest(
    project,
    project === dir ? { devDependencies: taskwright } : { dependencies: taskwright, devDependencies: TOOLS },
  );
  if (flags.install) await install(project, installer);

  nextSteps([
    ...(flags.install || project === dir ? [] : [[`${installer} install`, ""] as const]),
    [`cd ${folder}`, "its README.md says what to change"],
    ...(flags.install || project !== dir ? [] : [[`${installer} install`, ""] as const]),
    // pnpm would first install the folder by itself, and look for core in a registry.
    [installer === "pnpm" ? "node --run test" : `${installer} test`, "check the task against the conformance kit"],
  ]);
}

function manifest(name: string): object {
  return {
    name,
    version: "0.1.0",
    type: "module",
    exports: "./src/index.ts",
    files: ["src"],
    scripts: { test: "node --test --test-reporter=spec test/*.test.ts", typecheck: "tsc" },
    peerDependencies: { "@taskwright/core": `^${own.version}` },
    // Otherwise an installer would look for core in a registry.
    peerDependenciesMeta: { "@taskwright/core": { optional: true } },
    devDependencies: TOOLS,
  };
}
