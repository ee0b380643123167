import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { run, secret } from "@taskwright/core";
import { expect, test, vi } from "vitest";
import { BindMount, Directory, File, HostsEntry, Sysctl } from "../src/index.ts";
import { runningHost } from "./doubles.ts";
import { problems, RECORD, scratchHost } from "./helpers.ts";

// What the kernel answers for a file that is a mount point. A test must not mount one.
const mountPoints = vi.hoisted(() => new Set());
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const renameSync = (from, to) => {
    if (mountPoints.has(to)) throw Object.assign(new Error("resource busy"), { code: "EBUSY" });
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});

const MARK = "# taskwright shop@nodeup";
const db = (address) => HostsEntry("DB", { address });

test("a sysctl is set now and for the next boot, and destroy removes only its file", async () => {
  const host = runningHost();
  host.write("/proc/sys/net/ipv4/conf/eth0.100/forwarding", "0\n");
  host.write("/proc/sys/net/ipv4/tcp_rmem", "1\t2\t3\n");
  const tasks = [
    Sysctl("net/ipv4/conf/eth0.100/forwarding", { value: 1 }),
    Sysctl("net.ipv4.tcp_rmem", { value: "1 2  3" }),
  ];
  await host.apply(tasks);
  expect(host.read("/proc/sys/net/ipv4/tcp_rmem")).toBe("1\t2\t3\n");
  expect(host.list("/etc/sysctl.d").map((name) => host.read(`/etc/sysctl.d/${name}`))).toEqual([
    "net.ipv4.conf.eth0/100.forwarding = 1\n",
    "net.ipv4.tcp_rmem = 1 2  3\n",
  ]);
  host.write("/proc/sys/net/ipv4/conf/eth0.100/forwarding", "0\n");
  expect((await host.apply(tasks)).summary.updated).toBe(1);
  await host.destroy(tasks);
  expect([existsSync(host.at("/etc")), host.read("/proc/sys/net/ipv4/conf/eth0.100/forwarding")]).toEqual([
    false,
    "1\n",
  ]);
});

test("a sysctl that the kernel lacks, or that is not one, is refused and not kept", async () => {
  const host = runningHost();
  expect(problems(await host.attempt([Sysctl("vm.typo", { value: 1 })]))).toContain("no such setting");
  expect(problems(await host.apply([Sysctl("vm.a", { value: "1\nvm.b = 2" })]))).toContain("value");
  expect(() => Sysctl("vm/../../etc/passwd", { value: 1 })).toThrow("is not the name of a setting");
  expect(existsSync(host.at("/etc"))).toBe(false);
});

test("under another root, live sysctls and mounts are left", async () => {
  const host = scratchHost();
  host.write("/proc/sys/vm/swappiness", "60\n");
  const tasks = [Sysctl("vm.swappiness", { value: 1 }), BindMount("/b", { source: "/a" })];
  const result = await host.apply(tasks, { env: { PATH: "" } });
  expect(result.summary).toMatchObject({ created: 1, skipped: 1, failed: 0 });
  expect([problems(result), result.warnings[0].message]).toEqual([
    `left, since ${host.root} is not the running system`,
    `the live value is left, since ${host.root} is not the running system`,
  ]);
  expect([host.read("/proc/sys/vm/swappiness"), (await host.plan(tasks)).changed]).toEqual(["60\n", false]);
});

test("a bind mount is made, adjusted, moved and removed", async () => {
  const host = runningHost();
  const tasks = (spec) => [
    BindMount("/srv/my shop", { source: "/data/a b", ...spec }),
    Directory("/data/a b"),
    Directory("/data/c"),
  ];
  await host.apply(tasks({}));
  expect(host.calls()).toEqual(["mount --bind /data/a b /srv/my shop"]);
  await host.apply(tasks({ options: ["ro"], propagation: "shared" }));
  expect(host.calls()).toEqual([
    "mount -o remount,bind,ro,suid,nodev,exec /srv/my shop",
    "mount --make-shared /srv/my shop",
  ]);
  await host.apply(tasks({ source: "/data/c", recursive: true }));
  const unmount = ["mount --make-rslave /srv/my shop", "umount --recursive /srv/my shop"];
  expect(host.calls()).toEqual([...unmount, "mount --rbind /data/c /srv/my shop"]);
  await host.destroy([]);
  expect(host.calls()).toEqual(unmount);
  expect(host.list()).toEqual(["proc", "proc/self", "proc/self/mountinfo"]);
});

test("a mounted file whose source has been replaced is mounted again", async () => {
  const host = runningHost();
  const tasks = [BindMount("/b", { source: "/a" }), File("/a", { contents: "" })];
  await host.apply(tasks);
  host.write("/proc/self/mountinfo", host.read("/proc/self/mountinfo").replace("/a ", "/a//deleted "));
  host.calls();
  await host.apply(tasks);
  expect(host.calls()).toEqual(["mount --make-rslave /b", "umount --recursive /b", "mount --bind /a /b"]);
});

test("a mount is kept while another's is mounted inside it", async () => {
  const host = runningHost();
  await host.apply([BindMount("/b", { source: "/a" }), Directory("/a")]);
  const mounts = host.read("/proc/self/mountinfo");
  const [id] = mounts
    .split("\n")
    .find((line) => line.includes(` ${host.at("/b")} `))
    .split(" ");
  host.write("/proc/self/mountinfo", `${mounts}99 ${id} 8:2 / ${host.at("/b/disk")} rw - ext4 y rw\n`);
  host.calls();
  expect(problems(await host.destroy([]))).toContain("/b/disk is mounted inside it");
  expect(host.calls()).toEqual([]);
});

test("a kernel setting that is secret is kept in a private file", async () => {
  const host = scratchHost();
  await host.apply([Sysctl("net.ipv6.conf.all.stable_secret", { value: secret("fd00::1234:5678") })]);
  const [file] = host.list().filter((path) => path.endsWith(".conf"));
  expect(statSync(host.at(`/${file}`)).mode & 0o777).toBe(0o600);
});

test("a mount that was there before is neither replaced nor unmounted", async () => {
  const host = runningHost();
  for (const path of ["/a", "/b", "/c"]) mkdirSync(host.at(path));
  host.write(
    "/proc/self/mountinfo",
    `2 1 8:1 ${host.at("/a")} ${host.at("/b")} rw - ext4 x rw\n${host.read("/proc/self/mountinfo")}`,
  );
  expect((await host.apply([BindMount("/b", { source: "/a" })])).changed).toBe(false);
  expect(problems(await host.apply([BindMount("/b", { source: "/c" })]))).toContain("something else is mounted there");
  await host.destroy([BindMount("/b", { source: "/a" })]);
  expect(host.calls()).toEqual([]);
});

test("hosts entries come and go, and the lines of others stay byte for byte", async () => {
  const host = scratchHost();
  const theirs = Buffer.from(
    "127.0.0.1  localhost\r\n# caf\xe9 db\n\n10.9.9.9 old db # mine\n10.0.0.7 same\n",
    "latin1",
  );
  host.write("/etc/hosts", theirs, 0o640);
  const web = Array.from({ length: 20 }, (_, index) => HostsEntry(`web${index}`, { address: `10.0.1.${index}` }));
  const tasks = [db(["10.0.0.5", "fd00::5"]), HostsEntry("same", { address: "10.0.0.7" }), ...web];
  const result = await host.apply(tasks);
  expect(result.summary).toMatchObject({ created: 20, updated: 1, unchanged: 1 });
  expect(result.warnings[0].message).toContain("also gives it 10.9.9.9");
  expect(host.read("/etc/hosts")).toContain(`\n10.0.0.5\tdb ${MARK}\nfd00::5\tdb ${MARK}\n10.9.9.9 old db`);
  expect((await host.plan(tasks)).changed).toBe(false);
  await host.prune([db("10.0.0.6")]);
  expect(host.read("/etc/hosts").match(/.*taskwright.*/g)).toEqual([`10.0.0.6\tdb ${MARK}`]);
  await host.destroy([]);
  expect([readFileSync(host.at("/etc/hosts")), host.mode("/etc/hosts")]).toEqual([theirs, 0o640]);
});

test("a hosts file that we created goes with its last line, unless others have added to it", async () => {
  const host = scratchHost();
  const tasks = [Directory("/etc"), db("10.0.0.5"), HostsEntry("web", { address: "::1" })];
  await host.apply(tasks);
  await host.destroy(tasks);
  expect(host.list()).toEqual([]);
  await host.apply([db("10.0.0.5")]);
  host.write("/etc/hosts", `${host.read("/etc/hosts")}10.0.0.1 theirs`);
  await host.apply(tasks.slice(1));
  await host.destroy([]);
  expect(host.read("/etc/hosts")).toBe("10.0.0.1 theirs\n");
  expect(host.read(RECORD)).not.toContain("hosts");
});

test("a hosts file that is a mount point is written in place, but not under another root", async () => {
  const [host, other] = [runningHost(), scratchHost()];
  for (const each of [host, other]) {
    each.write("/etc/hosts", "::1 localhost\n");
    mountPoints.add(each.at("/etc/hosts"));
  }
  const { ino } = statSync(host.at("/etc/hosts"));
  expect((await host.apply([db("10.0.0.5")])).summary.created).toBe(1);
  await host.destroy([]);
  expect([host.list("/etc"), host.read("/etc/hosts"), statSync(host.at("/etc/hosts")).ino]).toEqual([
    ["hosts"],
    "::1 localhost\n",
    ino,
  ]);
  expect(problems(await run(other.config([db("10.0.0.5")]), { target: "local" }))).toContain("is a mount point");
});

test("a bad hosts entry is refused", async () => {
  const host = scratchHost();
  expect(problems(await host.apply([db("10.0.0.5 evil")]))).toContain("address");
  expect(problems(await host.apply([db("::1"), File("/etc/hosts", { contents: "" })]))).toContain("would be undone");
  expect(() => HostsEntry("a\n1.1.1.1 b", { address: "::1" })).toThrow("is not a host name");
});
