import { randomBytes } from "node:crypto";
import {
  chownSync,
  lchownSync,
  linkSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { run, secret, text } from "@taskwright/core";
import { describe, expect, test } from "vitest";
import { Directory, File, nodeup } from "../src/index.ts";
import { isRoot, problems, scratchHost } from "./helpers.ts";

test("creates, converges and repairs drift", async () => {
  const host = scratchHost();
  const motd = File("/etc/shop/motd", { contents: "héllo\r\n", mode: 0o640 });
  const tasks = [
    motd,
    File("/etc/empty", { contents: "" }),
    File("/etc/ref", { contents: text`${motd.out.path}` }),
    Directory("/etc/shop", { mode: 0o750 }),
  ];
  expect((await host.apply(tasks)).summary.created).toBe(4);
  expect(["/etc", "/etc/empty", "/etc/shop", "/etc/shop/motd"].map(host.mode)).toEqual([0o755, 0o644, 0o750, 0o640]);
  expect(host.read("/etc/ref")).toBe("/etc/shop/motd");
  expect((await host.apply(tasks)).changed).toBe(false);

  host.write("/etc/empty", "drift");
  host.write("/etc/shop/motd", "héllo\r\n", 0o666);
  const repair = await host.apply(tasks);
  expect(repair.outcome(motd).changes).toEqual([{ path: ["mode"], before: "0666", after: "0640" }]);
  expect(repair.outcome("File//etc/empty").changes).toEqual([{ path: ["contents"], before: "drift", after: "" }]);
  expect((await host.plan(tasks)).changed).toBe(false);
});

test("copies bytes and large sources exactly", async () => {
  const host = scratchHost();
  const big = randomBytes(3_000_000);
  writeFileSync(join(host.dir, "big"), big);
  const tasks = [File("/big", { source: "./big" }), File("/bytes", { contents: Uint8Array.of(0xff) })];
  expect(String((await host.apply(tasks)).outcome("File//big").changes[0].after)).toMatch(/^\(3000000 bytes, sha256 /);
  expect(readFileSync(host.at("/big")).equals(big)).toBe(true);
  expect((await host.plan(tasks)).changed).toBe(false);

  big[2_999_999] ^= 1;
  host.write("/big", big);
  host.write("/bytes", Uint8Array.of(0xfe));
  expect((await host.apply(tasks)).summary.updated).toBe(2);
});

test("an existing file keeps the mode that the spec omits, and is replaced in one step", async () => {
  const host = scratchHost();
  host.write("/run.sh", "old", 0o4751);
  const before = statSync(host.at("/run.sh")).ino;
  await host.apply([File("/run.sh", { contents: "new" })]);
  expect([host.read("/run.sh"), host.mode("/run.sh")]).toEqual(["new", 0o4751]);
  expect(statSync(host.at("/run.sh")).ino).not.toBe(before);
  await host.apply([File("/run.sh", { mode: "0700" })]);
  expect([host.read("/run.sh"), host.mode("/run.sh")]).toEqual(["new", 0o700]);
});

test.runIf(isRoot)("looks owners up in the root's own files, and keeps those that the spec omits", async () => {
  const host = scratchHost();
  host.write("/etc/passwd", "shopkeeper:x:1:1::/:\nshop:x:1234:1234::/:/bin/false\r\n");
  host.write("/etc/group", "staff:x:4321:\n");
  host.write("/kept", "old");
  chownSync(host.at("/kept"), 7, 8);
  const tasks = [
    File("/tool", { contents: "x", owner: "shop", group: "staff", mode: 0o4755 }),
    Directory("/data", { owner: 99, group: "root" }),
    File("/kept", { contents: "new" }),
  ];
  await host.apply(tasks);
  const owners = ["/tool", "/data", "/kept"]
    .map((path) => statSync(host.at(path)))
    .map(({ uid, gid }) => `${uid}:${gid}`);
  expect(owners).toEqual(["1234:4321", "99:0", "7:8"]);
  expect(host.mode("/tool")).toBe(0o4755);
  expect((await host.plan(tasks)).changed).toBe(false);
  expect(problems(await host.apply([File("/x", { contents: "", owner: "daemon" })]))).toContain(
    `owner "daemon" is not in ${host.root}/etc/passwd`,
  );
});

describe("secrets", () => {
  test("a new file with secret contents, or from a private source, is private", async () => {
    const host = scratchHost();
    writeFileSync(join(host.dir, "key"), "canary-key", { mode: 0o600 });
    const result = await host.apply([
      File("/env", { contents: text`TOKEN=${secret("canary-token")}` }),
      File("/key", { source: "key" }),
    ]);
    expect(["/env", "/key"].map(host.mode)).toEqual([0o600, 0o600]);
    expect(JSON.stringify(result.outcomes)).not.toContain("canary");
  });

  test("the old contents of a private file, or of one in a private directory, are not shown", async () => {
    const host = scratchHost();
    host.write("/private", "canary", 0o640);
    mkdirSync(host.at("/home"), 0o700);
    host.write("/home/notes", "canary");
    const plan = await host.plan([
      File("/private", { contents: "new", mode: 0o644 }),
      File("/home/notes", { contents: "new" }),
    ]);
    expect(plan.summary.updated).toBe(2);
    expect(JSON.stringify(plan.outcomes)).not.toContain("canary");
  });

  test("a secret that goes into a world-readable file is refused", async () => {
    const host = scratchHost();
    host.write("/env", "");
    const { outcomes } = await host.plan([File("/env", { contents: secret("canary") })]);
    expect(outcomes).toMatchObject([{ status: "failed", reason: expect.stringContaining("lets everyone read it") }]);
  });
});

describe("confinement", () => {
  test("neither .. nor links lead out of the root", async () => {
    const host = scratchHost();
    const outside = join(host.dir, "outside");
    mkdirSync(outside);
    mkdirSync(host.root);
    writeFileSync(join(outside, "file"), "theirs", { mode: 0o644 });
    symlinkSync(outside, host.at("/absolute"));
    symlinkSync("../outside", host.at("/relative"));
    symlinkSync("../outside/file", host.at("/last"));
    symlinkSync(outside, host.at("/var"));
    linkSync(join(outside, "file"), host.at("/hard"));
    const tasks = [
      ...["/../outside/a", "/absolute/b", "/relative/c", "/last"].map((path) => File(path, { contents: "ours" })),
      File("/hard", { mode: 0o600 }),
    ];
    expect((await host.apply(tasks)).ok).toBe(true);
    expect(host.list("/outside")).toEqual(["a", "c", "file"]);
    expect(host.read(`${outside}/b`)).toBe("ours");
    expect(host.list("../outside")).toEqual(["file"]);
    expect((await host.destroy(tasks)).summary.deleted).toBe(4);
    expect([host.read("../outside/file"), host.mode("../outside/file"), host.read("/hard")]).toEqual([
      "theirs",
      0o644,
      "theirs",
    ]);
  });

  test.runIf(isRoot)("a user's link to what is not theirs is not followed", async () => {
    const host = scratchHost();
    host.write("/etc/shadow", "kept");
    symlinkSync("/etc/shadow", host.at("/profile"));
    lchownSync(host.at("/profile"), 1000, 1000);
    expect(problems(await host.apply([File("/profile", { contents: "" })]))).toContain("is not followed");
    expect(host.read("/etc/shadow")).toBe("kept");
  });

  test.each([
    [{ root: undefined }, "root must name a directory"],
    [{ root: "" }, "root must name a directory"],
    [{ rootDir: "./node" }, 'unknown option "rootDir"'],
  ])("%o does not mean the real root", async (options, message) => {
    expect(problems(await run({ name: "shop", contexts: [nodeup(options, [])] }))).toContain(message);
  });
});

describe("bad input", () => {
  test.each([400, 440, 444, 500, 555, 600, 640, 644, 700, 755, 777, 1777, 2775, 4755])("mode: %i", async (mode) => {
    expect(problems(await scratchHost().plan([Directory("/d", { mode })]))).toContain(`Write 0o${mode}`);
  });

  test("every usual octal mode passes", async () => {
    const modes = [
      0, 0o400, 0o440, 0o444, 0o500, 0o555, 0o600, 0o640, 0o644, 0o660, 0o664, 0o700, 0o711, 0o755, 0o770, 0o777,
      0o1777, 0o2750, 0o2775, 0o4755,
    ];
    expect(problems(await scratchHost().plan(modes.map((mode) => Directory(`/${mode}`, { mode }))))).toBe("");
  });

  test.each([
    [[File("/a", { contents: "", source: "b" })], "not both"],
    [[File("/a", { source: "missing" })], "missing does not exist"],
    [[File("/a", { contents: undefined })], "has no contents or source"],
    [[File("/a", { contents: 1 })], "must be text or bytes"],
    [[File("/etc", { contents: "" })], "/etc is a directory, not a file"],
    [[Directory("/etc/motd/d")], "/etc/motd is a file, not a directory"],
    [[File("/loop", { contents: "" })], "loop of symbolic links"],
    [[File("/a", { contents: "" }), Directory("/a/b")], "other tasks are declared inside it"],
    [[File("/etc/a", { contents: "1" }), File("/alias/a", { contents: "2" })], "both manage /etc/a"],
    [[File("/var/lib/taskwright/a", { contents: "" })], "is reserved"],
  ])("case %#", async (tasks, message) => {
    const host = scratchHost();
    host.write("/etc/motd", "");
    symlinkSync("loop", host.at("/loop"));
    symlinkSync("etc", host.at("/alias"));
    const result = await host.apply(tasks);
    expect(result.ok).toBe(false);
    expect(problems(result)).toContain(message);
  });

  test("a relative path is refused", () => {
    expect(() => File("etc/motd")).toThrow('must start with "/"');
  });

  test("a private directory that the run leaves out is not made with the defaults", async () => {
    const tasks = [Directory("/keys", { mode: 0o700 }), File("/keys/a", { contents: "" })];
    expect((await scratchHost().apply(tasks, { only: ["File"] })).summary.blocked).toBe(1);
  });
});
