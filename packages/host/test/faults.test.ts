import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineTask, run } from "@taskwright/core";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Directory, File } from "../src/index.ts";
import { isRoot, problems, scratchHost } from "./helpers.ts";

const bundle = mkdtempSync(join(tmpdir(), "taskwright-child-"));
const outfile = join(bundle, "child.mjs");
const child = (options) => spawnSync(process.execPath, [outfile, JSON.stringify(options)], { encoding: "utf8" });
const tasks = [Directory("/srv", { mode: 0o750 }), File("/srv/app/conf", { contents: "ours", mode: 0o640 })];

beforeAll(() =>
  build({
    entryPoints: [join(import.meta.dirname, "fixtures/child.ts")],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["@taskwright/source"],
  }),
);
afterAll(() => rmSync(bundle, { recursive: true }));

test.each(["run", "destroy"])("a %s that is killed at any write leaves no orphan, part or lock", async (verb) => {
  let killAt = 1;
  for (; ; killAt++) {
    const host = scratchHost();
    host.write("/var/lib/theirs", "");
    if (verb === "destroy") await host.apply(tasks);
    const { signal, status } = child({ root: host.root, verb, killAt });
    if (status === 0) break;
    expect(signal).toBe("SIGKILL");
    if (existsSync(host.at("/srv/app/conf"))) {
      expect([host.read("/srv/app/conf"), host.mode("/srv/app/conf"), host.mode("/srv")]).toEqual([
        "ours",
        0o640,
        0o750,
      ]);
    }
    expect(problems(await host.destroy([]))).toBe("");
    expect(host.list(), `killed at write ${killAt}`).toEqual(["var", "var/lib", "var/lib/theirs"]);
  }
  expect(killAt).toBeGreaterThan(10);
});

test.each(["root", "long".repeat(40)])("a second run waits for the first (%#)", async (rootName) => {
  const host = scratchHost(rootName);
  let finish;
  const hold = new Promise((resolve) => {
    finish = resolve;
  });
  const Hold = defineTask({ type: "Hold", spec: {}, find: () => undefined, render: () => hold });
  const first = run(host.config([Hold("on")]), { target: "local" });
  for await (const { type } of first) if (type === "start") break;

  const impatient = await run(host.config(tasks, "blog"), { target: "local", maxTaskDuration: 200 });
  expect(problems(impatient)).toContain(`another run (process ${process.pid}) is working on ${host.root}`);
  expect((await host.plan(tasks)).ok).toBe(true);

  const rivals = [1, 2, 3].map(() => run(host.config(tasks), { target: "local" }));
  finish();
  await first;
  expect((await Promise.all(rivals)).map(({ summary }) => summary.created).sort()).toEqual([0, 0, 2]);
  expect(host.list("/var/lib/taskwright")).toEqual(["parents", "shop@nodeup.jsonl"]);
});

test("a refusal by the system is AccessDenied", () => {
  const host = scratchHost();
  const user = isRoot ? 65534 : undefined;
  for (const path of ["/", "/srv", "/srv/app"]) {
    mkdirSync(host.at(path), 0o750);
    if (user) chownSync(host.at(path), user, user);
  }
  chmodSync(host.dir, 0o755);
  chmodSync(host.at("/srv/app"), 0o555);
  const outcome = (lifecycle) => JSON.parse(child({ root: host.root, verb: "run", user, lifecycle }).stdout)[1];
  expect(outcome("Sync")).toEqual(["failed", "AccessDenied"]);
  expect(outcome("WarnIfInsufficientAccess")).toEqual(["skipped", "AccessDenied"]);
});
