import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { destroy, run } from "@taskwright/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { File, Package } from "../src/index.ts";
import { problems, RECORD, scratchHost } from "./helpers.ts";
import { aptHost, canEnterRoots, ENV, hasApt } from "./package-root.ts";
import { expectUntouched } from "./this-machine.ts";

expectUntouched([
  "/var/lib/dpkg/status",
  "/var/lib/apt/lists",
  "/var/lib/apt/extended_states",
  "/var/cache/apt",
  "/var/log/dpkg.log",
  "/var/log/apt/history.log",
]);

const packages = (...names) => names.map((name) => Package(name));
const live = (host, tasks, options) => run(host.config(tasks), { target: "local", ...options });
const script = (text) => `#!/bin/sh\n${text}\n`;
/** Tells the test that it has begun, and goes on when the test lets it. */
const PAUSE = script("echo >/paused; while [ ! -e /resume ]; do sleep 0.05; done");
const paused = (host) => vi.waitUntil(() => existsSync(host.at("/paused")), { timeout: 10_000 });

test.each(["-y", "a b", "lib*", "?installed", "~i", "a=1", "a/stable", "./a.deb", "^a"])("%j is refused", (name) => {
  expect(() => Package(name)).toThrow("the name must start");
});

test("a root without a package manager is an error, and so is a version that is a pattern", async () => {
  const host = scratchHost();
  expect(problems(await host.apply(packages("a")))).toContain("has neither /usr/bin/apt-get nor /usr/bin/dnf");
  expect(problems(await host.apply([Package("a", { version: "1.*" })]))).toContain("is not an exact version");
});

describe.skipIf(!canEnterRoots || !hasApt)("with the real apt", { timeout: 30_000 }, () => {
  test.each([1, 4])("all packages go in one transaction, in and out, at a concurrency of %i", async (concurrency) => {
    const host = aptHost();
    const names = Array.from({ length: 12 }, (_, index) => `p${index}`);
    for (const name of names) host.publish(name, { fields: name === "p0" ? "" : "Depends: p0" });
    const tasks = packages(...names);
    expect((await host.apply(tasks, { concurrency })).summary.created).toBe(12);
    expect([host.installed().length, host.dpkgRuns("unpack"), host.refreshes()]).toEqual([12, 1, 1]);
    expect((await host.plan(tasks)).changed).toBe(false);

    expect((await host.destroy(tasks, { concurrency })).summary.deleted).toBe(12);
    expect([host.installed(), host.dpkgRuns("remove"), existsSync(host.at(RECORD))]).toEqual([[], 1, false]);
  });

  test("a name that is unknown, a pattern, virtual or uninstallable fails alone", async () => {
    const host = aptHost();
    host.publish("base");
    await live(host, packages("base"));
    host.publish("g++", { fields: "Provides: compiler" });
    host.publish("needy", { fields: "Depends: absent" });
    host.publish("rival", { fields: "Conflicts: base" });
    const unknown = ["nope", "bas.", "base-", "base+", "compiler"];
    const result = await live(host, packages("base", "g++", "needy", "rival", ...unknown));
    for (const name of unknown) {
      expect(result.outcome(`Package/${name}`).reason).toBe(`no repository has a package named ${name}`);
    }
    expect(result.outcome("Package/needy").reason).toContain("absent");
    expect(result.outcome("Package/rival").reason).toContain("remove is disabled");
    expect(host.installed()).toEqual(["base=1", "g++=1"]);
    expect(host.read(RECORD).match(/"Package"/g)).toHaveLength(2);
  });

  test("a version is pinned, up or down, and an edited configuration file stays", async () => {
    const host = aptHost();
    for (const version of ["1", "2", "1:3~rc-1"]) {
      host.publish("app", { version, files: { "etc/app": version, "DEBIAN/conffiles": "/etc/app\n" } });
    }
    host.publish("plugin", { fields: "Depends: app (>= 2)" });
    for (const version of ["2", "1:3~rc-1", "1"]) {
      const app = Package("app", { version });
      expect((await host.apply([app])).outputs(app).version).toBe(version);
      expect((await host.plan([app])).changed).toBe(false);
      host.write("/etc/app", "edited");
    }
    expect((await host.plan(packages("app"))).changed).toBe(false);
    expect(problems(await live(host, [Package("app", { version: "9" })]))).toContain("no repository has version 9");
    expect((await live(host, [Package("app", { version: "1" }), Package("plugin")])).summary.failed).toBe(1);
    expect(host.installed()).toEqual(["app=1"]);
    await host.destroy([]);
    expect([host.installed(), host.read("/etc/app")]).toEqual([[], "edited"]);
  });

  test("the index is refreshed only for a new repository, an unknown name or a vanished archive", async () => {
    const host = aptHost();
    for (const name of ["a", "b", "moved", "both"]) host.publish(name);
    const refreshesAfter = async (...tasks) => {
      expect(problems(await live(host, tasks, { deletionMode: "ignore" }))).toBe("");
      return host.refreshes();
    };
    expect([await refreshesAfter(Package("a")), await refreshesAfter(Package("b"))]).toEqual([1, 1]);
    host.publish("late");
    expect(await refreshesAfter(Package("late"))).toBe(2);
    host.publish("moved", { version: "2", replaces: "1" });
    rmSync(host.at("/repo/moved_1.deb"));
    expect(await refreshesAfter(Package("moved"))).toBe(3);
    host.publish("both", { version: "2", repository: "/more" });
    const source = File("/etc/apt/sources.list.d/more.list", { contents: "deb [trusted=yes] copy:/more ./\n" });
    expect(await refreshesAfter(Package("both"), source)).toBe(4);
    expect(host.installed()).toEqual(expect.arrayContaining(["both=2", "moved=2"]));
  });

  test("a repository that is down is a warning, and the others still serve", async () => {
    const host = aptHost();
    host.publish("app");
    host.write("/etc/apt/sources.list.d/down.list", "deb [trusted=yes] copy:/down ./\n");
    const result = await live(host, packages("app", "nope"));
    expect([host.installed(), result.warnings[0].message]).toEqual([["app=1"], expect.stringContaining("/down")]);
    expect(problems(result)).toContain("the index could not be refreshed");
  });

  test("what was there before stays, and so does what other packages need", async () => {
    const host = aptHost();
    for (const name of ["before", "lib", "base"]) host.publish(name);
    host.publish("tool", { fields: "Depends: base" });
    host.publish("theirs", { fields: "Depends: lib" });
    host.inside("dpkg", "--install", "/repo/before_1.deb");
    const tasks = packages("base", "before", "lib", "tool");
    await host.apply(tasks);
    host.inside("dpkg", "--install", "/repo/theirs_1.deb");
    expect(problems(await host.destroy(tasks))).toBe("kept, since theirs would be removed with it");
    expect(host.installed()).toEqual(["before=1", "lib=1", "theirs=1"]);
  });

  test("a package that is held or essential is kept", async () => {
    const host = aptHost();
    host.publish("vital", { fields: "Essential: yes" });
    for (const name of ["held", "plain"]) host.publish(name);
    await live(host, packages("held", "plain", "vital"));
    host.inside("sh", "-c", "echo held hold | dpkg --set-selections");
    expect((await host.destroy([])).summary).toMatchObject({ deleted: 1, skipped: 2 });
    expect(host.installed()).toEqual(["held=1", "vital=1"]);
  });

  test("a dropped package that a new one needs is kept, in the dry run too", async () => {
    const host = aptHost();
    for (const name of ["lib", "old"]) host.publish(name);
    host.publish("app", { fields: "Depends: lib" });
    await host.apply(packages("lib", "old"));
    const dry = await run(host.config(packages("app")), { deletionMode: "all" });
    const done = await live(host, packages("app"), { deletionMode: "all" });
    for (const { summary } of [dry, done]) expect(summary).toMatchObject({ created: 1, deleted: 1, skipped: 1 });
    expect(host.installed()).toEqual(["app=1", "lib=1"]);
  });

  test("a declared package that arrives early, as a dependency, is ours", async () => {
    const host = aptHost();
    host.publish("lib");
    host.publish("app", { fields: "Depends: lib" });
    await live(host, [Package("app"), Package("lib", {}, { after: ["Package/app"] })]);
    await host.destroy([]);
    expect(host.installed()).toEqual([]);
  });

  test.each(["preinst", "postinst"])("a dpkg that was killed in a %s is repaired", async (name) => {
    const host = aptHost();
    host.publish("slow", { files: { [`DEBIAN/${name}`]: PAUSE } });
    host.publish("next");
    const running = live(host, packages("slow"));
    await paused(host);
    process.kill(-groupOfProcessIn(host.root), "SIGKILL");
    expect((await running).ok).toBe(false);
    expect((await host.plan(packages("slow"))).changed).toBe(true);

    host.write("/resume", "");
    expect(problems(await live(host, packages("slow", "next")))).toBe("");
    expect(host.installed()).toEqual(["next=1", "slow=1"]);
    await host.destroy([]);
    expect(host.installed()).toEqual([]);
  });

  test("a failing script fails its own package, which destroy still removes", async () => {
    const host = aptHost();
    host.publish("bad", { files: { "DEBIAN/postinst": script("read answer || echo nobody answered; exit 1") } });
    host.publish("good");
    const result = await live(host, packages("bad", "good"));
    expect([result.summary.created, result.outcome("Package/bad").reason]).toEqual([
      1,
      expect.stringMatching("nobody"),
    ]);
    expect((await host.destroy([])).summary.deleted).toBe(2);
    expect(host.read("/var/lib/dpkg/status")).toBe("");
  });

  test("another dpkg is waited for, and what it installs is not ours", async () => {
    const host = aptHost();
    host.publish("slow", { files: { "DEBIAN/postinst": PAUSE } });
    for (const name of ["both", "ours"]) host.publish(name);
    const command = [host.root, "dpkg", "--install", "/repo/slow_1.deb", "/repo/both_1.deb"];
    const other = spawn("/usr/sbin/chroot", command, { env: ENV, stdio: "ignore", detached: true });
    onTestFinished(() => other.exitCode ?? process.kill(-other.pid));
    const ended = once(other, "exit");
    await paused(host);
    const running = live(host, packages("both", "ours"));
    for await (const { type, reason } of running) if (type === "wait" && /lock/.test(reason)) host.write("/resume", "");
    await ended;
    expect(problems(await running)).toBe("");
    await destroy(host.config([]), { target: "local" });
    expect(host.installed()).toEqual(["both=1", "slow=1"]);
  });

  test("a cancelled run lets its transaction finish", async () => {
    const host = aptHost();
    host.publish("slow", { files: { "DEBIAN/postinst": PAUSE } });
    host.publish("other");
    const controller = new AbortController();
    const running = live(host, packages("other", "slow"), { signal: controller.signal });
    await paused(host);
    controller.abort();
    host.write("/resume", "");
    await running;
    expect(host.installed()).toEqual(["other=1", "slow=1"]);
    expect((await host.destroy([])).summary.deleted).toBe(2);
  });

  test("scripts and links stay inside the root, and no daemon outlives the run", async () => {
    const host = aptHost();
    const outside = join(host.dir, "outside");
    for (const path of [outside, host.at(outside)]) mkdirSync(path, { recursive: true });
    rmSync(host.at("/var/log/apt"), { recursive: true });
    for (const name of ["/opt", "/var/log/apt"]) symlinkSync(outside, host.at(name));
    const postinst = script(`echo "$TOKEN" >${outside}/script; sleep 20 >/daemon 2>&1 &`);
    host.publish("app", { files: { "opt/file": "", "DEBIAN/postinst": postinst } });
    expect(problems(await live(host, packages("app"), { env: { ...process.env, TOKEN: "secret" } }))).toBe("");
    expect(host.list(outside)).toEqual(expect.arrayContaining(["file", "history.log", "script"]));
    expect([readdirSync(outside), host.read(`${outside}/script`)]).toEqual([[], "\n"]);
    expect(groupOfProcessIn(host.root)).toBeUndefined();
  });

  test("a dry run plans a file whose owner a package may add", async () => {
    const host = aptHost();
    host.publish("app", { files: { "DEBIAN/postinst": script("echo app:x:77:0::/:/bin/sh >>/etc/passwd") } });
    const tasks = [Package("app"), File("/data", { contents: "", owner: "app" }, { dependsOn: ["Package/app"] })];
    expect((await host.apply(tasks)).summary.created).toBe(2);
  });
});

/** The process group of whatever is running inside a scratch root. */
function groupOfProcessIn(root) {
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (readlinkSync(`/proc/${pid}/root`) !== root) continue;
      return Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")[2]);
    } catch {
      // It has just ended.
    }
  }
}
