import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import own from "../../package.json" with { type: "json" };
import builtIns from "../config/built-ins.json" with { type: "json" };
import { CLI_DIR, json, report, write } from "./files.ts";
import { ancestors, type Installer } from "./installer.ts";
import { readManifest } from "./manifest.ts";

export const TOOLS = { "@types/node": "^26.6.0", typescript: "^7.1.2" } as const;

const FORWARDERS = ".taskwright";
const CLI_NAMES = ["taskwright", "@taskwright/cli"];

/** The nearest project that depends on the CLI, and the name under which it does. */
export function findProject(from: string): { dir: string; cli: string } | undefined {
  for (const dir of ancestors(from)) {
    const cli = CLI_NAMES.find((name) => declared(dir)[name]);
    if (cli) return { dir, cli };
  }
  return undefined;
}

/**
 * The dependencies that make `@taskwright/*` resolve in `dir` with no registry. A package that is not installed gets a
 * local one that re-exports the CLI's copy, which Node, editors and every test runner can follow.
 */
export function taskwrightDependencies(dir: string, installer: Installer): Record<string, string> {
  const cli = findProject(dir)?.cli;
  const present = declared(dir);
  const specifier = (name: string): string => `file:${FORWARDERS}/${basename(name)}`;
  const forwarded = builtIns.filter((name) => (present[name] ?? specifier(name)) === specifier(name));

  const folder = join(dir, FORWARDERS);
  const stale = forwarded
    .flatMap((name) => forwarder(name, cli ?? "taskwright", join(folder, basename(name))))
    .filter(([path, text]) => !existsSync(path) || readFileSync(path, "utf8") !== text);
  if (stale.length > 0) report(existsSync(folder) ? "updated" : "created", folder);
  for (const [path, text] of stale) write(path, text);

  return {
    ...(cli ? {} : { taskwright: `${installer === "npm" ? "file" : "link"}:${runningPackage()}` }),
    ...Object.fromEntries(forwarded.map((name) => [name, specifier(name)])),
  };
}

function forwarder(name: string, cli: string, dir: string): [path: string, text: string][] {
  const code = `export * from "${cli}/${basename(name)}";\n`;
  return [
    [join(dir, "package.json"), json({ name, version: own.version, type: "module", exports: "./index.js" })],
    [join(dir, "index.js"), code],
    [join(dir, "index.d.ts"), code],
  ];
}

function declared(dir: string): Record<string, string> {
  const { dependencies, devDependencies } = readManifest(dir);
  return { ...dependencies, ...devDependencies };
}

/** Installed from git, the CLI is a part of the root package. */
function runningPackage(): string {
  return existsSync(join(CLI_DIR, "package.json")) ? CLI_DIR : dirname(dirname(CLI_DIR));
}
