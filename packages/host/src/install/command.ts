import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Host } from "../tasks/path-task.ts";
import type { InstallOptions } from "./options.ts";

/** What the unit runs. `--only` keeps it from writing or pruning anything of another context, install's included. */
export function nodeupCommand(
  ctx: Host,
  { command = ownCommand(), config, nodeup = "nodeup" }: InstallOptions,
): string[] {
  if (!Array.isArray(command) || command.length === 0)
    throw new Error('command must be a list of words, such as ["tasks"]');
  if (!/^[\w.-]+$/.test(nodeup) || nodeup === ctx.contextName)
    throw new Error("nodeup must be the name of a nodeup context");
  return [...command, "run", `--config=${configFile(ctx, config)}`, "--target=local", `--only=${nodeup}`, "--prune"];
}

function configFile({ dir, services: { root } }: Host, config: string): string {
  if (typeof config !== "string" || config === "")
    throw new Error("config must name the file that the unit runs, as in { config: import.meta.filename }");
  const path = resolve(dir, config);
  // An image that is being built has it under the root.
  if (existsSync(path) || root.tryLocate(path)?.stats) return path;
  throw new Error(`config: ${path} does not exist`);
}

/** A unit has none of this process's `PATH`, so both are named in full. */
function ownCommand(): string[] {
  const script = process.argv[1] ?? "";
  if (existsSync(script) && realpathSync(script).endsWith("/bin/tasks.js")) return [process.execPath, script];
  throw new Error('this run is not the tasks command, so say what the unit runs, as in { command: ["tasks"] }');
}
