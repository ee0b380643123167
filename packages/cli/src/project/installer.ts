import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stderr } from "../output/stream.ts";
import { readManifest } from "./manifest.ts";

const LOCKFILES = { pnpm: "pnpm-lock.yaml", yarn: "yarn.lock", npm: "package-lock.json" } as const;

export type Installer = keyof typeof LOCKFILES;

export const ancestors = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...ancestors(dirname(dir))]);

/** The package manager that the project uses, or else the one that started this command. */
export function installerFor(dir: string): Installer {
  const all = Object.keys(LOCKFILES) as Installer[];
  const named = (text = ""): Installer | undefined => all.find((name) => text.startsWith(name));
  const [locked] = ancestors(dir).flatMap((at) => all.filter((name) => existsSync(join(at, LOCKFILES[name]))));
  return named(readManifest(dir).packageManager) ?? locked ?? named(process.env.npm_config_user_agent) ?? "npm";
}

// pnpm has a `tasks` command of its own.
const RUNNERS = { npm: "npx", pnpm: "pnpm exec", yarn: "yarn" } as const;

export const tasksCommand = (installer: Installer): string => `${RUNNERS[installer]} tasks`;

export async function install(dir: string, installer: Installer): Promise<void> {
  // In CI, pnpm would refuse the package.json that has just changed.
  const args = installer === "pnpm" ? ["install", "--no-frozen-lockfile"] : ["install"];
  stderr.print(["", `Running ${installer} install`]);
  await stderr.flush();
  if (spawnSync(installer, args, { cwd: dir, stdio: ["inherit", 2, 2] }).status === 0) return;
  throw new Error(`${installer} install failed. The files are written, so run it again in ${dir}`);
}
