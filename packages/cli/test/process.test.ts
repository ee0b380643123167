import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { BIN, config, eventsOf, project } from "./project.ts";

const APPLY = ["run", "--target=direct"];

/** Item/slow's write lasts until the file `go` exists. */
const SLOW = config(
  'slow, Item("next", { value: slow.out.id })',
  `import { existsSync } from "node:fs";
  const slow = Item("slow", { async during() {
    console.error("writing");
    while (!existsSync("go")) await new Promise((done) => setTimeout(done, 10));
  } });`,
);

test.each(["SIGINT", "SIGTERM"])("%s lets a running write end, starts nothing new and reports", async (signal) => {
  const { start, write, items } = project(SLOW);
  const running = start(APPLY);
  await running.says("writing");
  running.child.kill(signal);
  await running.says("Stopping");
  write({ go: "" });
  const { code, stdout } = await running;
  expect({ code, items: items() }).toEqual({ code: 1, items: ["slow"] });
  expect(stdout).toMatch(/^\+ created +store +Item\/slow.*\n\nInterrupted: 1 created, 1 skipped\.\n$/);
});

test("a second Ctrl-C exits at once", async () => {
  const { start, items } = project(SLOW);
  const running = start(APPLY);
  await running.says("writing");
  running.child.kill("SIGINT");
  await running.says("Stopping");
  await sleep(100);
  running.child.kill("SIGINT");
  expect({ code: (await running).code, items: items() }).toEqual({ code: 1, items: [] });
});

test("closed pipes do not stop an apply", async () => {
  const { start, write, items } = project(SLOW);
  const running = start(APPLY);
  await running.says("writing");
  running.child.stdout.destroy();
  running.child.stderr.destroy();
  write({ go: "" });
  expect({ code: (await running).code, items: items() }).toEqual({ code: 0, items: ["next", "slow"] });
});

test("large output reaches a slow reader in full", async () => {
  const { start } = project(
    config('...Array.from({ length: 3000 }, (_, n) => Item("i" + n, { value: "x".repeat(999) }))'),
  );
  const running = start(["run", "-o", "json"]);
  running.child.stdout.pause();
  await sleep(1000);
  running.child.stdout.resume();
  const events = eventsOf(await running);
  expect(events.filter(({ type }) => type === "outcome")).toHaveLength(3000);
  expect(events.at(-1)).toMatchObject({ type: "summary", created: 3000 });
});

test.skipIf(!existsSync("/dev/full"))("output lost to a full disk fails the command", async () => {
  const { start } = project(config('Item("a")'));
  const { code, stderr } = await start([], {
    command: ["sh", "-c", '"$0" "$1" run > /dev/full', process.execPath, BIN],
  });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("ENOSPC") });
});

test("exits although an abandoned task holds a handle", async () => {
  const { tasks } = project(config('Item("a", { during: () => new Promise(() => setInterval(() => {}, 1000)) })'));
  const { code, stderr } = await tasks(...APPLY, "--max-task-duration=200ms");
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("Item/a: timed out after 0.2s") });
});

test("an uncaught error stops the run as Ctrl-C does, and its message stays hidden", async () => {
  const during =
    'async during() { Promise.reject(new Error("hunter2")); await new Promise((r) => setTimeout(r, 50)); }';
  const { tasks, items } = project(config('a, Item("b", { value: a.out.id })', `const a = Item("a", { ${during} });`));
  const { code, stderr } = await tasks(...APPLY);
  expect({ code, items: items() }).toEqual({ code: 1, items: ["a"] });
  expect(stderr).toMatch(/^error: tasks\.config\.ts:3: nothing caught an error/);
  expect(stderr).not.toContain("hunter2");
});

test("many retries make one line of progress on stderr", async () => {
  const during = 'during() { if (!existsSync("go")) throw new TryAgainLater("not ready") }';
  const { start, write } = project(config(`Item("a", { ${during} })`, 'import { existsSync } from "node:fs";'));
  const running = start(APPLY);
  await running.says("retrying");
  write({ go: "" });
  expect(await running).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^… Item\/a {2}retrying: not ready \(\d+s\)\n$/),
  });
});

const hasScript = spawnSync("script", ["--version"]).stdout?.includes("util-linux");

test.skipIf(!hasScript)("colour is for a terminal without NO_COLOR", async () => {
  const { start } = project(config('Item("a")'));
  const command = ["script", "-qec", `"${process.execPath}" "${BIN}" run`, "/dev/null"];
  expect((await start([], { command, env: { TERM: "xterm" } })).stdout).toContain("\x1b[32m+ create");
  expect((await start([], { command, env: { TERM: "xterm", NO_COLOR: "1" } })).stdout).toContain("  + create  Item/a");
  expect((await start(["run"], { env: { TERM: "xterm" } })).stdout).not.toContain("\x1b");
});
