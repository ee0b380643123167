import { mkdirSync, renameSync, rmSync } from "node:fs";
import { runProcess } from "@taskwright/testing";
import { describe, expect, test } from "vitest";
import { LONG } from "../../effort.ts";
import { configMap, documents, exits } from "../../kube/support.ts";
import { project, tree } from "./project.ts";

const OWN_MOUNTS = ["unshare", "--map-root-user", "--mount", "sh", "-ec"];
const probe = await runProcess("unshare", [...OWN_MOUNTS.slice(1), "mount -t tmpfs tmpfs /tmp"], {
  allowFailure: true,
});

/** Runs a command with a copy of `disk` on a small tmpfs that only it sees, and keeps what it left there in `after`. */
const ON_SMALL_DISK = `
  mv disk before; mkdir disk; mount -t tmpfs -o size=1m tmpfs disk; cp -a before/. disk
  if [ "$0" = read-only ]; then mount -o remount,ro,bind disk
  else cat /dev/zero > disk/filler 2>/dev/null || truncate -s "-$(($0 * $(getconf PAGESIZE)))" disk/filler; fi
  status=0; "$@" || status=$?
  cp -a disk after; rm -f after/filler; exit $status`;

const CONFIG = `
import { cloudup, Vpc } from "@taskwright/aws";
import { defineConfig, defineContext, defineTarget } from "@taskwright/core";
import { File, HostsEntry, nodeup, Service } from "@taskwright/host";
import { Keypair, lockConfigBase, Secret, storeServices } from "@taskwright/stores";

const { ROUND, PART } = process.env;
const stores = defineContext({ kind: "stores", targets: [defineTarget({ name: "stores" })], services: storeServices, open: lockConfigBase });
const contexts = {
  host: nodeup({ root: "./disk" }, [
    File("/etc/shop/conf", { contents: ROUND.repeat(5000) }),
    File("/opt/" + ROUND + "/new", { contents: ROUND }),
    HostsEntry("db", { address: "10.0.0." + ROUND }),
    Service("shop", { unit: { Service: { ExecStart: ["/bin/shop", ROUND] } } }),
  ]),
  stores: stores({ configBase: "./disk" }, [Secret("db", { value: ROUND.repeat(5000) }), Keypair("ca" + ROUND, { usage: "ca" })]),
  terraform: cloudup({ region: "us-east-1" }, [Vpc("main", { cidr: "10." + ROUND + ".0.0/16" })]),
};
export default defineConfig({ name: "shop", contexts: [contexts[PART]] });
`;

const COMMANDS = {
  host: ["run", "--target=direct", "--prune", "--max-task-duration=30s"],
  stores: ["run", "--target=direct"],
  terraform: ["run", "--target=terraform", "--out=disk"],
  template: ["kube", "init", "disk", "-n=shop", "--inventory=shop", "-i=shop"],
};

/** A project whose `disk` is empty, or holds what an earlier config wrote. */
async function site(part, isUsed) {
  const { tasks, at, write } = await project({ "tasks.config.ts": CONFIG }, { PART: part, ROUND: "2" });
  const apply = (options?) => tasks(COMMANDS[part], options);
  const move = (from, to) => {
    rmSync(at(to), { recursive: true, force: true });
    renameSync(at(from), at(to));
  };
  mkdirSync(at("disk"));
  if (part === "template") await write("disk/a.yaml", documents([configMap("a")]));
  if (isUsed) exits(0, await apply({ env: { ROUND: "1" } }));
  return {
    apply,
    files: () => tree(at("disk")),
    restore: () => move("before", "disk"),
    /** `room` is the number of free pages, or "read-only". */
    async applyWith(room) {
      const result = await apply({ through: [...OWN_MOUNTS, ON_SMALL_DISK, String(room)] });
      move("after", "disk");
      return result;
    },
  };
}

const CASES = [
  ["host", false],
  ["host", true],
  ["stores", true],
  ["stores", false],
  ["terraform", true],
  ["template", false],
];

describe.skipIf(probe.exitCode !== 0)("on a disk that takes no more", () => {
  test.for(CASES)("%s (used before: %s) names the place and the cause, and nothing changes", async ([part, isUsed]) => {
    const { applyWith, restore, files } = await site(part, isUsed);
    const before = files();
    for (const [room, cause] of [
      [0, "no space left"],
      ["read-only", "read-only file system"],
    ]) {
      const { output } = exits(1, await applyWith(room));
      expect.soft(output).toMatch(new RegExp(`disk.*${cause}|${cause}.*disk`));
      // A new config base keeps its empty directory for files being written.
      expect.soft({ ...files(), ".staging": "" }).toEqual({ ...before, ".staging": "" });
      restore();
    }
  });

  test.for(CASES.slice(LONG ? 0 : 1, LONG ? 3 : 2))(
    "%s (used before: %s) leaves whole files wherever the room ends, and the next run finishes",
    async ([part, isUsed]) => {
      const { apply, applyWith, restore, files } = await site(part, isUsed);
      // Keys are random, a lock's name counts the runs, and the fields of a record's line come in any order.
      const gist = (name, text) => {
        if (name.endsWith(".jsonl")) return text.split("\n").map((line) => line.match(/[^{},]+/g)?.sort());
        return name.startsWith("pki/") ? text.endsWith("}\n") : text;
      };
      const steady = () =>
        Object.fromEntries(
          Object.entries(files()).flatMap(([name, text]) =>
            name.startsWith("locks/") ? [] : [[name, gist(name, text)]],
          ),
        );
      const before = steady();
      exits(0, await applyWith(100));
      const wanted = steady();

      let failures = 0;
      for (let room = 1; room < 30; room += LONG ? 1 : 3) {
        restore();
        const { exitCode, output } = await applyWith(room);
        if (exitCode === 0) break;
        failures++;
        expect(output).toContain("no space left");
        for (const [name, text] of Object.entries(steady()).filter(([name]) => !name.endsWith(".jsonl")))
          expect.soft([before[name], wanted[name]], `${name} with ${room} pages`).toContain(text);
        exits(0, await apply());
        expect(steady()).toEqual(wanted);
      }
      expect(failures).toBeGreaterThan(0);
      expect(steady()).toEqual(wanted);
    },
  );
});
