import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished } from "vitest";

export const CLI = join(import.meta.dirname, "../../packages/cli/bin/tasks.js");

export async function scratch() {
  const directory = await scratchDirectory();
  onTestFinished(directory.remove);
  return directory;
}

/** Runs the built CLI, which must succeed, and gives its outcomes. */
export async function tasks(cwd, env, ...args) {
  const { exitCode, stdout, stderr } = await runProcess(process.execPath, [CLI, ...args, "--output=json"], {
    cwd,
    env,
    allowFailure: true,
  });
  expect(exitCode, stdout + stderr).toBe(0);
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return events.filter(({ type }) => type === "outcome");
}

/** What a run changed or would change, such as `created cloudup:Vpc/main`. */
export const work = (outcomes) =>
  outcomes
    .filter(({ status }) => ["created", "updated", "deleted"].includes(status))
    .map(({ status, context, key }) => `${status} ${context}:${key}`)
    .sort();

/** The text of each file under a directory. */
export function filesIn(directory): Record<string, string> {
  const names = readdirSync(directory, { recursive: true }).sort();
  const files = names.filter((name) => statSync(join(directory, name), { throwIfNoEntry: false })?.isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(directory, name), "utf8")]));
}

/** Runs a unit's `ExecStart` as it is written, from `/` and with nothing but its `EnvironmentFile` and a `PATH`. */
export function startUnit(root, name) {
  const unit = readFileSync(join(root, "etc/systemd/system", name), "utf8");
  const setting = (key) => new RegExp(`^${key}=(.*)$`, "m").exec(unit)[1];
  const words = [...setting("ExecStart").matchAll(/"((?:\\.|[^"\\])*)"|(\S+)/g)].map(([, quoted, bare]) =>
    (quoted ?? bare).replace(/\\(.)|(%)%|(\$)\$/g, "$1$2$3"),
  );
  const script = 'set -a; . "$0"; exec "$@"';
  return runProcess("/bin/sh", ["-c", script, join(root, setting("EnvironmentFile")), ...words], {
    cwd: "/",
    env: { PATH: "/usr/bin:/bin" },
  });
}
