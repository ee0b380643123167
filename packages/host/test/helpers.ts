import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { destroy, run } from "@taskwright/core";
import { expect, onTestFinished } from "vitest";
import { nodeup } from "../src/index.ts";

export const isRoot = process.geteuid() === 0;
export const RECORD = "/var/lib/taskwright/shop@nodeup.jsonl";

export const verdicts = ({ outcomes }) => outcomes.map(({ key, status, reason }) => [key, status, reason]).sort();

/** Unlike a recursive `readdir`, it follows no link, which may lead to this machine's own files. */
const pathsIn = (directory) =>
  readdirSync(directory, { withFileTypes: true }).flatMap((entry) => [
    entry.name,
    ...(entry.isDirectory() ? pathsIn(join(directory, entry.name)).map((path) => join(entry.name, path)) : []),
  ]);

/** A scratch directory with a root inside it, which does not exist yet. */
export function scratchHost(rootName = "root") {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "taskwright-host-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const root = join(dir, rootName);
  const at = (path) => join(root, path);
  const config = (tasks, name = "shop") => ({ name, dir, contexts: [nodeup({ root }, tasks)] });
  const snapshot = () =>
    pathsIn(dir).map((path) => {
      const { ino, mode, ctimeMs } = lstatSync(join(dir, path));
      return [path, ino, mode, ctimeMs];
    });

  /** Every live run is checked against its dry run, which must write nothing. */
  const rehearsed =
    (verb) =>
    async (tasks, { name, ...options } = {}) => {
      const chosen = Array.isArray(tasks) ? config(tasks, name) : tasks;
      const before = snapshot();
      const dry = await verb(chosen, options);
      expect(snapshot()).toEqual(before);
      const live = await verb(chosen, { ...options, target: "local" });
      expect(verdicts(live)).toEqual(verdicts(dry));
      expect(live.errors.map(String)).toEqual(dry.errors.map(String));
      return live;
    };

  return {
    dir,
    root,
    at,
    config,
    snapshot,
    plan: (tasks) => run(config(tasks)),
    apply: rehearsed(run),
    prune: (tasks) => rehearsed(run)(tasks, { deletionMode: "all" }),
    destroy: rehearsed(destroy),
    read: (path) => readFileSync(at(path), "utf8"),
    mode: (path) => lstatSync(at(path)).mode & 0o7777,
    list: (path = "/") => pathsIn(at(path)).sort(),
    write(path, contents, mode = 0o644) {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), contents);
      chmodSync(at(path), mode);
    },
  };
}

export const problems = ({ errors, outcomes }) =>
  [...errors.map(({ message }) => message), ...outcomes.flatMap(({ reason }) => reason ?? [])].join("\n");
