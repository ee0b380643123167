import { existsSync, mkdirSync } from "node:fs";
import { run, secret } from "@taskwright/core";
import { expect, test, vi } from "vitest";
import { Command, File } from "../src/index.ts";
import { runningHost } from "./doubles.ts";
import { problems, RECORD, scratchHost } from "./helpers.ts";

const sh = (script) => ["sh", "-c", script];

test("a command runs while its check fails, never in a dry run, and its arguments stay text", async () => {
  const host = runningHost();
  const name = "a b; $(touch c) *";
  const tasks = [Command("make", { command: ["tee", name], input: "in", check: ["test", "-e", name], cwd: "/proc" })];
  expect((await host.apply(tasks)).summary.created).toBe(1);
  expect([host.list("/proc"), host.read(`/proc/${name}`)]).toEqual([[name, "self", "self/mountinfo"], "in"]);
  expect((await host.apply(tasks)).changed).toBe(false);
});

test("under another root, commands are left unless they opt in", async () => {
  const host = scratchHost();
  const command = (name, anyRoot) =>
    Command(name, {
      command: sh('touch "$TASKWRIGHT_ROOT/$NAME"'),
      check: ["test", "-e", name],
      env: { NAME: name },
      anyRoot,
    });
  const tasks = [
    command("left"),
    command("opted", true),
    File("/a", { contents: "", onChange: ["touch", "left"] }),
    File("/b", { contents: "", onChange: { command: ["touch", "changed"], anyRoot: true } }),
  ];
  const result = await host.apply(tasks);
  expect([problems(result), result.warnings[0].message]).toEqual([
    expect.stringMatching(/^left, since/),
    expect.stringMatching(/^onChange is left/),
  ]);
  expect(host.list().filter((path) => !path.startsWith("var"))).toEqual(["a", "b", "changed", "opted"]);
  expect((await host.plan(tasks)).changed).toBe(false);
});

test("a failure shows the end of the output, with secrets masked", async () => {
  const host = runningHost();
  const attempt = async (spec) => problems(await host.attempt([Command("c", { check: ["false"], ...spec })]));
  const message = await attempt({ command: sh('seq 100000; echo "bad $KEY"; exit 3'), env: { KEY: secret("canary") } });
  expect(message).toMatch(/^sh exited with status 3:\n…\n\d+\n[\d\n]+100000\nbad /);
  expect([message.length < 4200, message.includes("canary")]).toEqual([true, false]);
  expect(await attempt({ command: ["true"] })).toContain("its check still fails");
  expect(await attempt({ command: ["no-such-program"] })).toContain("is not on PATH");
  expect(await attempt({ command: "touch a" })).toContain("must be a list of arguments");
  expect(await attempt({ command: ["true"], check: undefined })).toContain("check is required");
  expect(await attempt({ command: ["true"], check: sh("kill $$") })).toContain("was ended by SIGTERM");
});

test("a deadline ends the command and its children, and a daemon does not hold it up", async () => {
  const host = scratchHost();
  mkdirSync(host.root);
  const apply = (script, options) =>
    run(host.config([Command("c", { command: sh(script), check: ["test", "-e", "done"], anyRoot: true }, options)]), {
      target: "local",
    });
  const child = `(trap 'touch ended; exit' TERM; sleep 20 & wait) & wait`;
  expect(problems(await apply(child, { timeout: 1500 }))).toContain("timed out");
  await vi.waitFor(() => expect(existsSync(host.at("/ended"))).toBe(true), 5000);
  expect((await apply("sleep 20 & echo $! >done", { timeout: 10_000 })).ok).toBe(true);
  process.kill(Number(host.read("/done")));
});

test("an on-change command runs once for each change, and stays owed until it succeeds", async () => {
  const host = runningHost();
  const tasks = (contents) => [File("/conf", { contents, onChange: sh("test ! -e broken && cat conf >>seen") })];
  await host.apply(tasks("1"));
  await host.apply(tasks("1"));
  host.write("/broken", "");
  expect((await host.attempt(tasks("2"))).ok).toBe(false);
  expect((await host.attempt(tasks("2"))).ok).toBe(false);
  expect((await host.plan(tasks("2"))).outcomes[0].changes.map(({ path }) => path)).toEqual([["onChange"]]);
  await host.apply([File("/conf", { contents: "2", onChange: sh("cat conf >>seen") })]);
  expect(host.read("/seen")).toBe("12");
  await host.attempt(tasks("3"));
  await host.destroy([]);
  expect(existsSync(host.at(RECORD))).toBe(false);
});
