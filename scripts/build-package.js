// Builds the package in the working directory. esbuild writes the JavaScript, as it does for the tests and the CLI:
// tsc 7.1 renames an object key that is spelled like the class around it. tsc writes only the declarations.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const { exports } = JSON.parse(await readFile("package.json", "utf8"));

if (spawnSync("tsc", { stdio: "inherit" }).status !== 0) process.exit(1);

const { metafile } = await build({
  entryPoints: Object.values(exports).map((entry) => entry["@taskwright/source"]),
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node26",
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  logLevel: "warning",
}).catch(() => process.exit(1));

for (const entry of await readdir("dist", { recursive: true, withFileTypes: true })) {
  if (!entry.isFile()) continue;
  const file = join(entry.parentPath, entry.name);
  const source = file.replace(/^dist(.*)\.d\.ts(\.map)?$/, "src$1.ts");
  if (source === file ? !metafile.outputs[file] : !existsSync(source)) await rm(file);
}
