import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { destroy, run } from "@taskwright/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Directory, File, Group, User } from "../src/index.ts";
import { isRoot, problems, RECORD, scratchHost } from "./helpers.ts";
import { expectUntouched } from "./this-machine.ts";

expectUntouched(["passwd", "group", "shadow", "gshadow", "subuid"].map((name) => `/etc/${name}`));

const PASSWD = "root:x:0:0:root:/root:/bin/sh\nann:x:1000:1000:Ann:/home/ann:/bin/sh\n";
const GROUP = "root:x:0:\nadm:x:4:ann\nsudo:x:27:\nann:x:1000:\n";

function system() {
  const host = scratchHost();
  host.write("/etc/passwd", PASSWD);
  host.write("/etc/group", GROUP);
  host.write("/etc/shadow", "root:*:1::::::\nann:*:1::::::\n", 0o600);
  host.write("/etc/login.defs", "USERGROUPS_ENAB yes\n");
  const entry = (file) => (name) =>
    host
      .read(file)
      .split("\n")
      .find((line) => line.startsWith(`${name}:`))
      ?.split(":");
  return {
    ...host,
    user: entry("/etc/passwd"),
    group: entry("/etc/group"),
    tool: (name, ...args) => execFileSync(`/usr/sbin/${name}`, ["--root", host.root, ...args]),
    async converge(tasks) {
      const result = await host.apply(tasks);
      expect(result.ok, problems(result)).toBe(true);
      expect((await host.plan(tasks)).summary).toMatchObject({ unchanged: tasks.length, deleted: 0, skipped: 0 });
      return result;
    },
    expectAsBefore: () => expect([host.read("/etc/passwd"), host.read("/etc/group")]).toEqual([PASSWD, GROUP]),
  };
}

test.each(["-r", "a b", "a:b", "a,b", "1000", "../a", "a\n", "a".repeat(33)])("the name %j is refused", (name) => {
  expect(() => User(name)).toThrow("the name must start");
  expect(() => Group(name)).toThrow("the name must start");
});

test("a dry run plans a file whose owner does not exist yet, unless nothing would create it", async () => {
  const host = scratchHost();
  const file = File("/a", { contents: "", owner: "shop", group: "shop" });
  expect((await host.plan([file, User("shop")])).summary).toMatchObject({ created: 2, failed: 0 });
  expect(problems(await host.plan([file]))).toContain('owner "shop" is not in');
  expect(problems(await host.plan([file, User("shop", {}, { lifecycle: "Ignore" })]))).toContain('owner "shop"');
});

describe.skipIf(!isRoot || !existsSync("/usr/sbin/useradd"))("with the real tools", () => {
  test("accounts and their files are made in order, and destroy leaves only the home", async () => {
    const host = system();
    const shop = User("shop", { uid: 1500, groups: ["web", "adm"], shell: "/bin/sh", comment: "--root=/ é" });
    const tasks = [
      File("/etc/shop.conf", { contents: "", owner: "shop", group: "shop" }),
      Directory("/srv", { owner: "api", group: "web" }),
      shop,
      User("api", { system: true, group: "web" }),
      Group("web", { gid: 2000 }),
    ];
    expect((await host.converge(tasks)).outputs(shop)).toMatchObject({ uid: 1500, gid: 1500, home: "/home/shop" });
    expect(host.user("shop").slice(4)).toEqual(["--root=/ é", "/home/shop", "/bin/sh"]);
    expect(statSync(host.at("/etc/shop.conf"))).toMatchObject({ uid: 1500, gid: 1500 });
    expect(statSync(host.at("/srv"))).toMatchObject({ uid: 999, gid: 2000 });
    expect([host.group("adm")[3], existsSync(host.at("/home/api"))]).toEqual(["ann,shop", false]);

    host.write("/home/shop/notes", "mine");
    expect(problems(await host.destroy(tasks))).toBe("");
    host.expectAsBefore();
    expect([host.read("/home/shop/notes"), existsSync(host.at(RECORD))]).toEqual(["mine", false]);
  });

  test("an empty root gets account files", async () => {
    const host = scratchHost();
    expect(problems(await host.apply([User("root", { uid: 0 }), User("shop"), Group("web")]))).toBe("");
    expect(host.read("/etc/passwd")).toMatch(/^root:.*\nshop:/);
  });

  test("id 0 is a value", async () => {
    const host = system();
    expect(problems(await host.apply([User("ann", { uid: 0 })]))).toContain("uid cannot change from 1000 to 0");
    expect(problems(await host.apply([User("toor", { uid: 0 })]))).toContain("uid 0 belongs to root");
    await host.converge([User("toor", { uid: 0, group: 0, unique: false }), Group("wheel", { gid: 0, unique: false })]);
    expect([...host.user("toor").slice(2, 4), host.group("wheel")[2]]).toEqual(["0", "0", "0"]);
  });

  test("a user who was there before is changed, never deleted, and loses only the memberships we gave", async () => {
    const host = system();
    await host.converge([User("ann", { groups: ["sudo", "web"], comment: null, home: "/srv/ann" }), Group("web")]);
    expect(host.user("ann").slice(4, 6)).toEqual(["", "/srv/ann"]);
    await host.converge([User("ann"), Group("web")]);
    expect(host.group("sudo")[3]).toBe("ann");
    await host.converge([User("ann", { groups: ["web"] }), Group("web")]);
    expect(["adm", "sudo", "web"].map((name) => host.group(name)[3])).toEqual(["ann", "", "ann"]);

    expect(problems(await host.destroy([User("ann", { groups: ["web"] }), Group("web")]))).toBe("");
    expect([host.user("ann")[2], host.read("/etc/group"), existsSync(host.at(RECORD))]).toEqual(["1000", GROUP, false]);
  });

  test("userdel does not take a namesake group that was there before, or is still declared", async () => {
    const host = system();
    expect(problems(await host.apply([User("sudo")]))).toContain('set group: "sudo"');
    await host.converge([User("sudo", { group: "sudo" }), User("shop"), Group("shop")]);
    expect((await host.prune([Group("shop")])).summary.deleted).toBe(2);
    expect([host.read("/etc/passwd"), host.group("shop")[0]]).toEqual([PASSWD, "shop"]);
    await host.destroy([]);
    host.expectAsBefore();
  });

  test("a group with others in it, an account that a task names, and a namesake of ours are kept", async () => {
    const host = system();
    await host.converge([Group("web"), User("shop"), User("api", { group: "adm" })]);
    host.tool("usermod", "-aG", "web", "ann");
    host.tool("userdel", "api");
    host.tool("useradd", "-u", "3000", "api");
    const result = await host.prune([File("/a", { contents: "", owner: "shop" })]);
    expect(["Group/web", "User/shop", "Group/shop", "User/api"].map((key) => result.outcome(key).reason)).toEqual([
      "kept, since ann is in it",
      "kept, since File//a names it",
      "kept, since shop is in it",
      "kept, since it has another id than the one we created",
    ]);
  });

  test("a user moves to another group, and the old one is pruned in the same run", async () => {
    const host = system();
    await host.converge([Group("a"), Group("b"), User("shop", { group: "a", groups: ["b"] })]);
    expect(problems(await host.prune([Group("c"), User("shop", { group: "c", groups: [] })]))).toBe("");
    expect([host.group("a"), host.group("b")]).toEqual([undefined, undefined]);
  });

  test("--replace gives our user another id, and its files follow", async () => {
    const host = system();
    const tasks = (uid) => [User("shop", { uid }), File("/a", { contents: "", owner: "shop" })];
    await host.converge(tasks(1500));
    expect(problems(await host.apply(tasks(1600), { replace: ["User/shop"] }))).toBe("");
    expect(statSync(host.at("/a")).uid).toBe(1600);
  });

  test("an account without an id does not take one that another task asks for", async () => {
    const host = system();
    const [user, group] = [User("a"), Group("g")];
    const later = { after: [user, group] };
    await host.converge([user, group, User("b", { uid: 1001 }, later), Group("h", { gid: 1001 }, later)]);
    expect([host.user("b")[2], host.group("h")[2]]).toEqual(["1001", "1001"]);
  });

  test("many accounts at once do not trip over each other's locks", async () => {
    const host = system();
    const tasks = Array.from({ length: 20 }, (_, index) => User(`u${index}`, { groups: ["adm"], createHome: false }));
    const running = run(host.config(tasks), { target: "local" });
    for await (const { type } of running) expect(type).not.toBe("retry");
    expect(host.group("adm")[3].split(",")).toHaveLength(21);
  });

  test.each([
    ["creation", run, ["web"]],
    ["deletion", destroy, undefined],
  ])("a %s waits for a lock that another program holds", async (_, verb, expected) => {
    const host = system();
    if (verb === destroy) await host.converge([Group("web")]);
    host.write("/etc/group.lock", String(process.pid));
    const running = verb(host.config([Group("web")]), { target: "local" });
    for await (const { type } of running) if (type === "retry") rmSync(host.at("/etc/group.lock"), { force: true });
    expect([(await running).ok, existsSync(host.at("/etc/group.lock"))]).toEqual([true, false]);
    expect(host.group("web")?.slice(0, 1)).toEqual(expected);
  });

  test("bad fields and unknown groups fail their own task, and nothing is claimed", async () => {
    const host = system();
    expect(problems(await host.apply([User("a", { comment: "x\nevil:x:0:0" })]))).toContain("control character");
    expect(problems(await host.apply([User("a", { groups: ["nope"] })]))).toContain('group "nope" is not in');
    expect(problems(await host.apply([User("a", { group: 77 })]))).toContain("no group has the id 77");
    host.expectAsBefore();
    expect(existsSync(host.at(RECORD))).toBe(false);
  });

  test("links do not lead the tools out of the root", async () => {
    const host = scratchHost();
    const outside = join(host.dir, "outside");
    mkdirSync(outside);
    writeFileSync(join(outside, "passwd"), PASSWD);
    mkdirSync(host.at(outside), { recursive: true });
    for (const name of ["/etc", "/home"]) symlinkSync(outside, host.at(name));
    expect(problems(await host.apply([User("shop")]))).toBe("");
    expect(host.read(`${outside}/passwd`)).toContain("shop:");
    expect([readFileSync(join(outside, "passwd"), "utf8"), existsSync(join(outside, "shop"))]).toEqual([PASSWD, false]);
  });

  test("under random configs, the dry run is right and destroy restores the account files", async () => {
    const groups = fc.subarray(["a", "b"]);
    const user = fc.record({ groups: fc.subarray(["a", "b", "sudo"]), createHome: fc.constant(false) });
    const users = fc.dictionary(fc.constantFrom("ann", "a", "x"), user);
    const step = fc.tuple(groups, users, fc.constantFrom("apply", "prune"));
    const property = fc.property(fc.array(step, { minLength: 2, maxLength: 3 }), async (steps) => {
      const host = system();
      for (const [names, specs, verb] of steps) {
        const declared = Object.entries(specs).map(([name, spec]) =>
          User(name, { ...spec, groups: spec.groups.filter((group) => [...names, "sudo"].includes(group)) }),
        );
        expect((await host[verb]([...names.map((name) => Group(name)), ...declared])).ok).toBe(true);
      }
      await host.destroy([]);
      host.expectAsBefore();
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  }, 30_000);
});
