import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shortPath } from "../output/places.ts";
import { json, report, write } from "./files.ts";

type Names = Record<string, string>;

export interface Manifest {
  readonly packageManager?: string;
  readonly dependencies?: Names;
  readonly devDependencies?: Names;
  readonly scripts?: Names;
}

export function readManifest(dir: string): Manifest {
  const file = join(dir, "package.json");
  if (!existsSync(file)) return {};
  try {
    const manifest: unknown = JSON.parse(new TextDecoder().decode(readFileSync(file)));
    if (manifest?.constructor !== Object) throw new Error("it must hold an object");
    return manifest;
  } catch (error) {
    throw new Error(`${shortPath(file)}: ${(error as Error).message}`);
  }
}

/** Adds entries to a package.json. Those that it has stay as they are. */
export function extendManifest(
  dir: string,
  additions: Partial<Record<Exclude<keyof Manifest, "packageManager">, Names>>,
): void {
  const before = readManifest(dir);
  // An installer that made the file gave it no type, and without one a script could not await at the top level.
  const isBare = Object.keys(before).every((key) => /^(dependencies|devDependencies|packageManager)$/.test(key));
  const after = { ...(isBare && { private: true, type: "module" }), ...before };
  for (const [section, names] of Object.entries(additions) as [keyof typeof additions, Names][]) {
    const present = section === "scripts" ? before.scripts : { ...before.dependencies, ...before.devDependencies };
    const missing = Object.entries(names).filter(([name]) => !present?.[name]);
    if (missing.length > 0) after[section] = { ...after[section], ...Object.fromEntries(missing) };
  }
  if (json(after) === json(before)) return;
  const file = join(dir, "package.json");
  write(file, json(after, /^[ \t]+/m.exec(readFileSync(file, "utf8"))?.[0]));
  report("updated", file);
}
