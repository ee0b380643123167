import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { defineTask, secret, text } from "@taskwright/core";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { Command, Directory, File, Service, Symlink } from "../src/index.ts";
import { doubles, runningHost } from "./doubles.ts";
import { problems, RECORD, scratchHost } from "./helpers.ts";

const UNIT = "/etc/systemd/system/shop.service";
const WANTED = "/etc/systemd/system/multi-user.target.wants/shop.service";
const Install = { WantedBy: "multi-user.target" };
const shop = (spec = {}, settings = {}) =>
  Service("shop", {
    unit: {
      Service: { ExecStart: ["/opt/shop", "/etc/other"], EnvironmentFile: "-/etc/shop.env", ...settings },
      Install,
    },
    enabled: true,
    running: true,
    ...spec,
  });
const file = (path, contents) => File(path, { contents });
const fieldsOf = (result) => result.outcome("Service/shop.service").changes.map(({ path }) => path[0]);

test("is written, enabled and started, repaired, and removed in order", async () => {
  const host = runningHost();
  const tasks = [shop(), file("/etc/shop.env", "A=1"), Directory("/etc/systemd")];
  expect(fieldsOf(await host.apply(tasks))).toEqual(["unit", "enabled", "running"]);
  expect(host.calls()).toEqual(["daemon-reload", "enable shop.service", "start shop.service"]);
  host.unset("shop.service.active");
  await host.apply(tasks);
  expect(host.calls()).toEqual(["start shop.service"]);

  const { outcomes } = await host.prune([]);
  expect(outcomes[0].key).toBe("Service/shop.service");
  expect(host.calls()).toEqual(["stop shop.service", "disable shop.service", "daemon-reload"]);
  expect([existsSync(host.at("/etc")), existsSync(host.at(RECORD))]).toEqual([false, false]);
});

test("restarts once for all that it watches, and for nothing else", async () => {
  const host = runningHost();
  const paths = ["/etc/shop.env", "/opt/shop", `${UNIT}.d/limits.conf`, "/etc/conf.d/a", "/etc/listed", "/etc/other"];
  const tasks = (...changed) => {
    const files = paths.map((path) => file(path, changed.includes(path) ? "new" : "old"));
    return [shop({ restartOn: ["/etc/conf.d", files[4]] }), ...files];
  };
  await host.apply(tasks());
  host.calls();
  for (let count = 1; count <= 5; count++) {
    const { changes } = (await host.apply(tasks(...paths.slice(0, count)))).outcome("Service/shop.service");
    const reload = paths[count - 1].startsWith(UNIT) ? ["daemon-reload"] : [];
    expect(changes).toEqual([
      { path: ["restart"], after: `for File/${paths[count - 1]}` },
      ...reload.map((field) => ({ path: [field], after: true })),
    ]);
    expect(host.calls()).toEqual([...reload, "restart shop.service"]);
  }
  await host.apply(tasks(...paths));
  expect(host.calls()).toEqual([]);
  await host.apply(tasks());
  expect(host.calls()).toEqual(["daemon-reload", "restart shop.service"]);
});

test.each([
  ["text", (env) => ({ unit: `[Service]\nEnvironmentFile=${env.name}\n` })],
  ["text with a reference", (env) => ({ unit: text`[Service]\nEnvironmentFile=${env.out.path}\n` })],
  ["a reference", (env) => ({ unit: { Service: { EnvironmentFile: env.out.path } } })],
  ["a package's unit", () => ({})],
])("the environment file is found in %s", async (_, specFor) => {
  const host = runningHost();
  host.write("/usr/lib/systemd/system/shop.service", "[Service]\nEnvironmentFile=-/etc/shop.env\n");
  for (const contents of ["A=1", "A=2"]) {
    const env = file("/etc/shop.env", contents);
    host.calls();
    await host.apply([Service("shop", { ...specFor(env), running: true }), env]);
  }
  expect(host.calls()).toEqual(["restart shop.service"]);
});

test("the environment file is found in a drop-in, also one that is copied from a source", async () => {
  const host = runningHost();
  host.write("/source.conf", "[Service]\nEnvironmentFile=/etc/extra.env\n");
  for (const contents of ["A=1", "A=2"]) {
    host.calls();
    await host.apply([
      shop(),
      File(`${UNIT}.d/a.conf`, { source: host.at("/source.conf") }),
      file("/etc/extra.env", contents),
    ]);
  }
  expect(host.calls()).toEqual(["restart shop.service"]);
});

test("one that its package starts at once is restarted after the files are written", async () => {
  const host = runningHost();
  const vendorUnit = "/usr/lib/systemd/system/shop.service";
  const Package = defineTask({
    type: "Package",
    spec: {},
    find: () => (existsSync(host.at(vendorUnit)) ? {} : undefined),
    render() {
      host.write(vendorUnit, "[Service]\nEnvironmentFile=/etc/shop.env\n");
      host.set("shop.service.active");
    },
  });
  const env = File("/etc/shop.env", { contents: "A=1" }, { dependsOn: ["Package/shop"] });
  const tasks = [Service("shop", { running: true }), Package("shop"), env];
  expect((await host.attempt(tasks)).outcomes.map(({ key }) => key)).toEqual([
    "Package/shop",
    env.key,
    "Service/shop.service",
  ]);
  expect([host.calls(), (await host.plan(tasks)).changed]).toEqual([["restart shop.service"], false]);
});

test("a new unit is reloaded and restarted, and enabled anew if its links differ", async () => {
  const host = runningHost();
  await host.apply([shop()]);
  host.calls();
  expect(fieldsOf(await host.apply([shop({}, { Nice: 5 })]))).toEqual(["unit", "restart"]);
  expect(host.calls()).toEqual(["daemon-reload", "restart shop.service"]);
  await host.apply([shop({ unit: "[Install]\nWantedBy=default.target\n", wait: false })]);
  expect(host.calls()).toEqual(["daemon-reload", "reenable shop.service", "restart --no-block shop.service"]);
  await host.apply([Service("shop", { running: false, enabled: false })]);
  expect(host.calls()).toEqual(["disable shop.service", "stop shop.service"]);
});

test("a retargeted link to its program, or a task of any type, restarts it", async () => {
  const host = runningHost();
  const tasks = (version, stamp) => {
    const command = Command("stamp", { command: ["touch", stamp], check: ["test", "-e", stamp] });
    const service = shop({ restartOn: [command] }, { ExecStart: ["/opt/current/shop"] });
    return [service, Symlink("/opt/current", { target: version }), command];
  };
  await host.apply(tasks("v1", "a"));
  host.calls();
  await host.apply(tasks("v2", "a"));
  await host.apply(tasks("v2", "b"));
  expect(host.calls()).toEqual(["restart shop.service", "restart shop.service"]);
});

test("a restart stays owed through a failure, and through a run that leaves the service out", async () => {
  const host = runningHost();
  const tasks = (contents) => [shop(), file("/etc/shop.env", contents)];
  await host.apply(tasks("1"));
  host.set("fail-restart");
  expect(problems(await host.attempt(tasks("2")))).toContain("Job for shop.service failed");
  host.unset("fail-restart");
  host.calls();
  expect(fieldsOf(await host.apply(tasks("2")))).toEqual(["restart"]);
  await host.apply(tasks("3"), { only: ["File"] });
  expect(host.calls()).toEqual(["restart shop.service"]);
  await host.apply(tasks("3"));
  expect(host.calls()).toEqual(["restart shop.service"]);
});

test("a run that is killed at any write still leads to the restart and the on-change command", async () => {
  const outfile = join(scratchHost().dir, "child.mjs");
  const entryPoints = [join(import.meta.dirname, "fixtures/restarting.ts")];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["@taskwright/source"],
  });
  const host = runningHost();
  const tasks = (contents) => [
    Service("shop", { running: true, restartOn: ["/conf"] }),
    File("/conf", { contents, onChange: ["cp", "conf", "seen"] }),
  ];
  await host.apply(tasks("0"));
  let killAt = 1;
  for (; ; killAt++) {
    host.calls();
    const options = JSON.stringify({ root: host.root, doubles, killAt, contents: String(killAt) });
    const { signal, stderr } = spawnSync(process.execPath, [outfile, options], { env: host.env, encoding: "utf8" });
    expect(stderr).toBe("");
    const isDone = host.calls().length > 0;
    expect((await host.attempt(tasks(String(killAt)))).ok).toBe(true);
    // Only a kill between the restart and the note of it brings a second one.
    if (!isDone) expect(host.calls(), `killed at write ${killAt}`).toEqual(["restart shop.service"]);
    expect(host.read("/seen")).toBe(String(killAt));
    if (!signal) break;
  }
  expect(killAt).toBeGreaterThan(8);
});

test("one that is stopped is not started by a change, nor restarted for it later", async () => {
  const host = runningHost();
  const tasks = (contents) => [shop({ running: undefined }), file("/etc/shop.env", contents)];
  await host.apply(tasks("1"));
  host.calls();
  await host.apply(tasks("2"));
  host.set("shop.service.active");
  await host.apply(tasks("2"));
  expect(host.calls()).toEqual([]);
});

test("one that a failed restart left down is brought back, even if running is not declared", async () => {
  const host = runningHost();
  const tasks = (contents) => [shop({ running: undefined }), file("/etc/shop.env", contents)];
  await host.apply(tasks("1"));
  for (const flag of ["shop.service.active", "fail-restart"]) host.set(flag);
  expect((await host.attempt(tasks("2"))).ok).toBe(false);
  for (const flag of ["shop.service.active", "fail-restart"]) host.unset(flag);
  host.calls();
  await host.apply(tasks("2"));
  expect(host.calls()).toEqual(["start shop.service"]);
});

test("one that exits at once fails, unless it is a oneshot that has finished", async () => {
  const host = runningHost();
  host.set("shop.service.exits");
  expect(problems(await host.attempt([shop()]))).toContain("was started, but is not running");
  host.set("shop.service.extra", "Type=oneshot\nResult=success\nExecMainStartTimestampMonotonic=51\n");
  expect((await host.apply([shop()])).changed).toBe(false);
});

test("destroy leaves a unit that was there before running, even one that we overrode", async () => {
  const host = runningHost();
  host.write("/lib/systemd/system/shop.service", "");
  host.write("/etc/systemd/system/blog.service", "theirs");
  const tasks = [shop(), Service("blog", { unit: "[Service]\n", running: true }), Service("ssh", { running: true })];
  await host.apply(tasks);
  host.calls();
  expect((await host.destroy(tasks)).summary.deleted).toBe(1);
  expect([host.calls(), host.list("/etc/systemd/system")]).toEqual([["daemon-reload"], ["blog.service"]]);
});

test("a service whose unit is a File of ours is stopped before that goes", async () => {
  const host = runningHost();
  await host.apply([Service("shop", { running: true }), file(UNIT, "[Service]\n")]);
  host.calls();
  expect((await host.destroy([])).outcomes.map(({ key }) => key)).toEqual(["Service/shop.service", `File/${UNIT}`]);
  expect(host.calls()).toContain("stop shop.service");
});

test("under another root it is written and enabled, no program runs, and the start is left", async () => {
  const host = scratchHost();
  const tasks = [shop(), file("/etc/shop.env", ""), Service("absent", { enabled: true })];
  const result = await host.apply(tasks, { env: { PATH: "" } });
  expect(result.ok).toBe(true);
  expect(result.warnings.map(({ message }) => message)).toContain(
    `starting it is left, since ${host.root} is not the running system`,
  );
  expect(readlinkSync(host.at(WANTED))).toBe(UNIT);
  expect((await host.plan(tasks)).changed).toBe(false);
  await host.apply([shop({ enabled: false })]);
  expect(host.list("/etc/systemd/system")).toEqual(["shop.service"]);
  await host.apply(tasks);
  await host.destroy(tasks, { env: { PATH: "" } });
  expect(host.list()).toEqual([]);
});

test("a unit given as text may hold a secret, but not in a command", async () => {
  const host = runningHost();
  const token = secret("canary value");
  const refused = await host.apply([Service("a", { unit: text`[Service]\nExecStart=/bin/a --token=${token}\n` })]);
  expect(problems(refused)).toContain("unit.ExecStart is secret");
  expect(host.calls()).toEqual([]);
  const unit = text`[Service]\nExecStart=/bin/a --serve\nSetCredential=token:${token}\n`;
  expect((await host.apply([Service("a", { unit })])).summary).toMatchObject({ created: 1, failed: 0 });
});

test("a secret in a unit closes its file and stays out of the plan", async () => {
  const host = scratchHost();
  await host.apply([shop()]);
  const result = await host.apply([shop({}, { Environment: { TOKEN: secret('canary"%value') } })]);
  expect(JSON.stringify(result.outcomes)).not.toContain("canary");
  expect(host.mode(UNIT)).toBe(0o600);
});

test("mistakes are refused before any write", async () => {
  const host = scratchHost();
  const refusal = async (...tasks) => problems(await host.apply(tasks));
  expect(await refusal(shop({ restartOn: ["/etc/typo"] }))).toContain("restartOn[0] is neither a task");
  expect(await refusal(shop({ restartOn: [file("/stray", "")] }))).toContain("restartOn[0] is neither a task");
  expect(await refusal(shop({ unit: "[Service]\n" }))).toContain("without an Install section");
  expect(await refusal(shop(), file(UNIT, ""))).toContain("both manage");
  expect(() => Service("../shop")).toThrow("is not the name of a unit");
  expect(existsSync(host.root)).toBe(false);
  mkdirSync(host.at("/etc/systemd/system"), { recursive: true });
  symlinkSync("/dev/null", host.at(UNIT));
  expect(await refusal(shop())).toContain("is masked");
});
