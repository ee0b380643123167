// Prints the directory of a major version of Node, which is installed from conda-forge on first use.
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { findPrograms } from "../packages/testing/dist/index.js";

const major = process.argv[2];
const installer = spawnSync("sh", ["-c", "command -v micromamba || command -v conda"], { encoding: "utf8" });
// An empty PATH hides the Node that is on it.
const env = { ...process.env, PATH: "", MAMBA_EXE: installer.stdout.trim() || process.env.MAMBA_EXE };

const { node } = process.versions.node.startsWith(`${major}.`)
  ? { node: process.execPath }
  : await findPrograms({ programs: ["node"], packages: [`nodejs=${major}`] }, { env, onProgress: console.error });
console.log(dirname(node));
