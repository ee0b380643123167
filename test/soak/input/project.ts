import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { onTestFinished } from "vitest";
import { BIN } from "../../kube/support.ts";

/** A scratch directory for one test, in which the built CLI runs. `through` is a command that starts Node. */
export async function project(files = {}, shared = {}) {
  const directory = await scratchDirectory();
  onTestFinished(directory.remove);
  for (const [name, contents] of Object.entries(files)) await directory.write(name, contents);

  async function tasks(args, { env = {}, input = "", through = [], node = [] } = {}) {
    const [program, ...rest] = [...through, process.execPath, ...node, BIN, ...args];
    const result = await runProcess(program, rest, {
      input,
      cwd: directory.path,
      env: { ...process.env, TASKWRIGHT_DEBUG: "", ...shared, ...env },
      allowFailure: true,
    });
    return { ...result, output: result.stdout + result.stderr };
  }
  return { tasks, write: directory.write, at: (...names) => join(directory.path, ...names) };
}

/** What each path under a directory holds, one character for each byte. */
export function tree(directory): Record<string, string> {
  const holds = (path) => {
    const stats = lstatSync(path);
    return stats.isFile() ? readFileSync(path, "latin1") : stats.isSymbolicLink() ? readlinkSync(path) : "";
  };
  const names = readdirSync(directory, { recursive: true }).sort();
  return Object.fromEntries(names.map((name) => [name, holds(join(directory, name))]));
}
