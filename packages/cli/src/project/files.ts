import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { shortPath } from "../output/places.ts";
import { stdout } from "../output/stream.ts";

/** Text by relative path. */
export type Files = Record<string, string>;

/** The directory of the CLI's package. Every chunk of the bundle lies directly in its dist. */
export const CLI_DIR: string = dirname(dirname(fileURLToPath(import.meta.url)));

export const json = (value: object, indent = "  "): string => `${JSON.stringify(value, null, indent)}\n`;

export const TSCONFIG: string = json({
  compilerOptions: {
    target: "esnext",
    module: "preserve",
    types: ["node"],
    strict: true,
    noEmit: true,
    // What Node needs to run TypeScript itself.
    allowImportingTsExtensions: true,
    erasableSyntaxOnly: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
  },
});

export function template(name: "project" | "package", fill: (text: string) => string = (text) => text): Files {
  const dir = join(CLI_DIR, "templates", name);
  const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(dir, path), fill(readFileSync(path, "utf8"))]));
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Writes the files that are missing, and never touches another. */
export function create(dir: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, name);
    const exists = existsSync(path);
    if (!exists) write(path, text);
    report(exists ? "kept" : "created", path);
  }
}

export function report(verb: "created" | "updated" | "kept", path: string): void {
  const { dim, green } = stdout.style;
  stdout.print([`  ${(verb === "kept" ? dim : green)(verb.padEnd(7))} ${shortPath(path)}`]);
}

export function nextSteps(steps: readonly (readonly [command: string, effect: string])[]): void {
  const width = Math.max(...steps.map(([command]) => command.length));
  const lines = steps.map(
    ([command, effect]) => `  ${command.padEnd(width)}  ${effect && stdout.style.dim(`# ${effect}`)}`,
  );
  stdout.print(["", "Next:", ...lines.map((line) => line.trimEnd())]);
}
