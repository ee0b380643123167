import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CONFIG_NAMES } from "../config/find.ts";
import { TOOLS, taskwrightDependencies } from "./dependencies.ts";
import { create, json, nextSteps, TSCONFIG, template } from "./files.ts";
import type { ProjectFlags } from "./index.ts";
import { install, installerFor, tasksCommand } from "./installer.ts";
import { extendManifest } from "./manifest.ts";

export async function init(given: string, flags: ProjectFlags): Promise<void> {
  if (given === "") throw new Error("the directory's name is empty");
  const dir = resolve(given);
  const installer = installerFor(dir);
  const name =
    basename(dir)
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "project";
  const has = (file: string): boolean => existsSync(join(dir, file));

  create(dir, {
    ...(CONFIG_NAMES.some(has) ? {} : template("project", (text) => text.replace("acme-name", name))),
    ...(has("package.json") ? {} : { "package.json": json({ name, private: true, type: "module" }) }),
    "tsconfig.json": TSCONFIG,
    ".gitignore": "node_modules\n/node\n",
  });
  extendManifest(dir, {
    scripts: { typecheck: "tsc" },
    dependencies: taskwrightDependencies(dir, installer),
    devDependencies: TOOLS,
  });
  if (flags.install) await install(dir, installer);

  const tasks = tasksCommand(installer);
  nextSteps([
    ...(dir === process.cwd() ? [] : [[`cd ${shellWord(given)}`, ""] as const]),
    ...(flags.install ? [] : [[`${installer} install`, ""] as const]),
    [`${tasks} run`, "show what would change"],
    [`${tasks} run --target=direct`, "apply it"],
    [`${tasks} new NAME`, "start a task package of your own"],
  ]);
}

const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
