import { existsSync, readlinkSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Directory, File, Symlink } from "../src/index.ts";
import { problems, scratchHost } from "./helpers.ts";

test("a link is made and retargeted, with the files that are declared through it", async () => {
  const host = scratchHost();
  const tasks = (target) => [File("/opt/current/conf", { contents: "" }), Symlink("/opt/current", { target })];
  for (const target of ["v1", "/opt/v2"]) {
    expect((await host.prune(tasks(target))).ok).toBe(true);
    expect(readlinkSync(host.at("/opt/current"))).toBe(target);
    expect((await host.plan(tasks(target))).changed).toBe(false);
  }
  expect([existsSync(host.at("/opt/v1")), host.read("/opt/v2/conf")]).toEqual([false, ""]);
  await host.destroy(tasks("/opt/v2"));
  expect(host.list()).toEqual([]);
});

test("destroy removes our link, and neither its target nor a link that was there before", async () => {
  const host = scratchHost();
  host.write("/data/theirs", "");
  symlinkSync("old", host.at("/before"));
  const data = Directory("/data");
  const tasks = [data, Symlink("/ours", { target: data.out.path }), Symlink("/before", { target: "new" })];
  await host.apply(tasks);
  expect((await host.destroy(tasks)).summary.deleted).toBe(1);
  expect(host.list()).toEqual(["before", "data", "data/theirs"]);
});

test("a link neither replaces a file nor climbs out of the root", async () => {
  const host = scratchHost();
  host.write("/file", "theirs");
  expect(problems(await host.apply([Symlink("/file", { target: "a" })]))).toContain("is a file, not a symlink");
  expect(problems(await host.apply([Symlink("/a/b", { target: "../.." })]))).toContain("out of the root");
});
