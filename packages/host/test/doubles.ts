import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@taskwright/core";
import { expect } from "vitest";
import { nodeup, Root } from "../src/index.ts";
import { scratchHost } from "./helpers.ts";

export const doubles = join(import.meta.dirname, "fixtures/doubles");

/** A scratch root that counts as running, with doubles for systemctl, mount and umount, and files for /proc. */
export function runningHost() {
  const host = scratchHost();
  const state = join(host.dir, "doubles");
  const log = join(state, "log");
  mkdirSync(state);
  writeFileSync(log, "");
  host.write("/proc/self/mountinfo", "1 0 8:1 / / rw,relatime - ext4 /dev/sda1 rw\n");
  const env = { PATH: process.env.PATH, DOUBLES: state, MOUNTINFO: host.at("/proc/self/mountinfo") };
  const config = (tasks) => ({
    name: "shop",
    dir: host.dir,
    contexts: [nodeup({ root: host.root, services: { root: new Root(host.root, { doubles }) } }, tasks)],
  });
  const plan = (tasks) => run(config(tasks), { env });
  return {
    ...host,
    env,
    plan,
    /** Without the dry run, for a run that is meant to fail on the way. */
    attempt: (tasks, options = {}) => run(config(tasks), { env, target: "local", ...options }),
    /** Also checks that the next dry run is empty. */
    async apply(tasks, options = {}) {
      const result = await host.apply(config(tasks), { env, ...options });
      if (result.ok && !options.only) expect((await plan(tasks)).changed).toBe(false);
      return result;
    },
    prune: (tasks) => host.apply(config(tasks), { env, deletionMode: "all" }),
    destroy: (tasks) => host.destroy(config(tasks), { env }),
    set: (flag, text = "") => writeFileSync(join(state, flag), text),
    unset: (flag) => rmSync(join(state, flag)),
    /** The calls that changed something, since the last look. */
    calls() {
      const lines = readFileSync(log, "utf8").replaceAll(host.root, "").split("\n").filter(Boolean);
      writeFileSync(log, "");
      return lines;
    },
  };
}
