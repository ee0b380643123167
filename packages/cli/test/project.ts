import { spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";

export const BIN = join(import.meta.dirname, "../bin/tasks.js");

/** A config of `Item` tasks, whose own code starts on line 3. */
export const config = (tasks, before = "") => `import { defineConfig, secret, TryAgainLater } from "@taskwright/core";
import { Item, store } from "./store.ts";
${before}
export default defineConfig({ name: "test", contexts: [store({}, [${tasks}])] });
`;

/** A scratch directory with no package.json, in which the built CLI runs. */
export function project(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "taskwright-cli-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  cpSync(join(import.meta.dirname, "fixtures/store.ts"), join(dir, "store.ts"));

  function write(more) {
    for (const [name, text] of Object.entries(typeof more === "string" ? { "tasks.config.ts": more } : more)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), text);
    }
  }

  function start(args, { env = {}, cwd = dir, command = [process.execPath, BIN] } = {}) {
    const child = spawn(command[0], [...command.slice(1), ...args], {
      cwd,
      env: { ...process.env, TASKWRIGHT_DEBUG: "", NO_COLOR: "", ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    const ended = new Promise((done) => child.on("close", (code) => done({ code, ...output })));
    const says = (text) => expect.poll(() => output.stderr, { timeout: 30_000, interval: 10 }).toContain(text);
    return Object.assign(ended, { child, says });
  }

  write(files);
  return {
    dir,
    write,
    start,
    tasks: (...args) => start(args),
    has: (name) => existsSync(join(dir, name)),
    items: () => (existsSync(join(dir, "store")) ? readdirSync(join(dir, "store")).sort() : []),
  };
}

export const eventsOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
