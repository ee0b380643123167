import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { shortPath } from "../output/places.ts";

export const CONFIG_NAMES: readonly string[] = ["ts", "mts", "js", "mjs"].map(
  (extension) => `tasks.config.${extension}`,
);

/** The config's path. `given` is a file, or a directory that holds one under a default name. */
export function findConfig(given = "."): string {
  if (given === "") throw new Error("--config is empty");
  const path = resolve(given);
  if (!existsSync(path)) throw new Error(`${given}: no such config file`);
  if (!statSync(path).isDirectory()) {
    if (/\.[cm]?[jt]s$/.test(path)) return path;
    throw new Error(`${given}: a config is a TypeScript or JavaScript file, such as ${CONFIG_NAMES[0]}`);
  }

  const [found, other] = CONFIG_NAMES.map((name) => join(path, name)).filter((file) => existsSync(file));
  if (!found) throw new Error(`no ${CONFIG_NAMES[0]} in ${path}. Create one, or name a config with -c FILE`);
  // One is likely to be a stale build of the other, and applying the wrong one does harm.
  if (other) throw new Error(`both ${shortPath(found)} and ${shortPath(other)} exist. Choose one with -c FILE`);
  return found;
}
