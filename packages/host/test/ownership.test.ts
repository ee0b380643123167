import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Directory, File, nodeup } from "../src/index.ts";
import { problems, RECORD, scratchHost } from "./helpers.ts";

const file = (path) => File(path, { contents: "ours" });

test("destroy leaves an empty root empty, and makes none", async () => {
  const host = scratchHost();
  const tasks = [
    file("/etc/a/b/c"),
    file("/srv/x/y/z"),
    Directory("/srv"),
    Directory("/var/lib"),
    file("/var/lib/shop/db"),
  ];
  await host.destroy(tasks);
  expect(existsSync(host.root)).toBe(false);
  await host.apply(tasks);
  expect((await host.destroy(tasks)).summary).toMatchObject({ deleted: 4, skipped: 0 });
  expect(host.list()).toEqual([]);
});

test("what was there before, and a directory with files of others, stay", async () => {
  const host = scratchHost();
  host.write("/etc/before", "theirs");
  mkdirSync(host.at("/empty"));
  const tasks = [file("/etc/before"), Directory("/empty"), file("/empty/a"), Directory("/data"), file("/data/deep/a")];
  await host.apply(tasks);
  host.write("/data/deep/theirs", "");
  expect(problems(await host.destroy(tasks))).toBe("kept, since it holds /data/deep/theirs");
  expect(host.list().filter((path) => !path.startsWith("var"))).toEqual([
    "data",
    "data/deep",
    "data/deep/theirs",
    "empty",
    "etc",
    "etc/before",
  ]);
});

test("a dropped file waits for --prune, and a dropped directory for its last declared file", async () => {
  const host = scratchHost();
  await host.apply([Directory("/a"), file("/a/kept"), file("/b/dropped")]);
  expect((await host.apply([file("/a/kept")])).outcome("File//b/dropped").deferred).toBe(true);
  expect((await host.prune([file("/a/kept")])).summary).toMatchObject({ deleted: 1, skipped: 0 });
  expect([existsSync(host.at("/b")), host.read("/a/kept")]).toEqual([false, "ours"]);
});

test("a file that is still declared, through a link or in another context, is not pruned", async () => {
  const host = scratchHost();
  await host.apply([file("/usr/lib/a"), file("/moved")]);
  symlinkSync("usr/lib", host.at("/lib"));
  const contexts = [
    nodeup({ root: host.root }, [file("/lib/a")]),
    nodeup({ root: host.root, name: "other" }, [file("/moved")]),
  ];
  expect((await host.prune({ name: "shop", contexts })).summary).toMatchObject({ deleted: 0, unchanged: 2 });
  expect((await host.destroy({ name: "shop", contexts })).summary.deleted).toBe(2);
});

test("a link that has taken our directory's place is not followed by destroy", async () => {
  const host = scratchHost();
  await host.apply([file("/app/conf")]);
  renameSync(host.at("/app"), host.at("/saved"));
  symlinkSync("saved", host.at("/app"));
  expect((await host.destroy([file("/app/conf")])).changed).toBe(false);
  expect(host.read("/saved/conf")).toBe("ours");
});

test("ownership is scoped by the config's name", async () => {
  const host = scratchHost();
  await host.apply([file("/a")]);
  await host.apply([file("/a"), file("/b")], { name: "blog" });
  await host.destroy([], { name: "blog" });
  expect(["/a", "/b"].map((path) => existsSync(host.at(path)))).toEqual([true, false]);
});

test("two contexts share a root and its directories", async () => {
  const host = scratchHost();
  const contexts = ["one", "two"].map((name) => nodeup({ root: host.root, name }, [file(`/etc/${name}`)]));
  expect((await host.apply({ name: "shop", contexts })).summary.created).toBe(2);
  await host.destroy({ name: "shop", contexts });
  expect(host.list()).toEqual([]);
});

test("a version 1 record, left by a killed run, opens", async () => {
  const host = scratchHost();
  host.write(RECORD, readFileSync(new URL("fixtures/record-v1.jsonl", import.meta.url)));
  for (const name of ["ours", "renamed", "theirs", "dropped", ".staged"]) host.write(`/etc/${name}`, "");
  await host.destroy([]);
  expect(host.list("/etc")).toEqual([".staged", "dropped", "theirs"]);
});

test("a version 1 record with parts, debts and things that are not paths opens", async () => {
  const host = scratchHost();
  host.write(RECORD, readFileSync(new URL("fixtures/record-v1-parts.jsonl", import.meta.url)));
  for (const path of ["/opt/ours", "/opt/theirs", "/etc/systemd/system/shop.service"]) host.write(path, "");
  host.write("/etc/hosts", "::1 localhost\n10.0.0.5\tdb # taskwright shop@nodeup\n");
  expect((await host.destroy([])).summary).toMatchObject({ deleted: 3, skipped: 0 });
  expect([host.list("/opt"), host.list("/etc/systemd/system")]).toEqual([["theirs"], []]);
  expect([host.read("/etc/hosts"), existsSync(host.at(RECORD))]).toEqual(["::1 localhost\n", false]);
});

test.each([
  ["", "corrupt at line 1"],
  ['{"format":"taskwright-host-record","version":1}\n{"add":{"type":"Fi', "corrupt at line 2"],
  ['{"format":"taskwright-host-record","version":2}\nanything\n', "has version 2"],
])("the record %j is refused, and nothing changes", async (record, message) => {
  const host = scratchHost();
  host.write(RECORD, record);
  const before = host.snapshot();
  expect(problems(await host.apply([file("/a")]))).toContain(message);
  expect(problems(await host.destroy([]))).toContain(host.at(RECORD));
  expect(host.snapshot()).toEqual(before);
});

test("under random configs, the dry run is right and only ours is deleted", async () => {
  const directory = fc
    .array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 })
    .map((steps) => `/${steps.join("/")}`);
  const tasks = fc.uniqueArray(fc.tuple(directory, fc.boolean()), { selector: String, maxLength: 6 });
  const step = fc.tuple(tasks, fc.constantFrom("apply", "prune", "destroy"), fc.option(directory, { freq: 2 }));
  const property = fc.property(fc.array(step, { minLength: 2, maxLength: 4 }), async (steps) => {
    const host = scratchHost();
    mkdirSync(host.root);
    const theirs = new Set();
    for (const [paths, verb, foreign] of steps) {
      const declared = paths.map(([path, isFile]) => (isFile ? file(`${path}/file`) : Directory(path)));
      expect((await host[verb](declared)).ok).toBe(true);
      if (verb !== "destroy") expect((await host.plan(declared)).changed).toBe(false);
      if (!foreign) continue;
      host.write(`${foreign}/theirs`, "");
      for (let path = `${foreign.slice(1)}/theirs`; path; path = path.replace(/\/?\w+$/, "")) theirs.add(path);
    }
    await host.destroy([]);
    expect(host.list().filter((path) => !path.startsWith("var"))).toEqual([...theirs].sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([0, 1])("a directory goes with the files of another context, in a dry run too (%#)", async (first) => {
  const host = scratchHost();
  const members = [
    [Directory("/etc/shop"), file("/etc/shop/a")],
    [file("/etc/shop/b"), Directory("/etc/shop/deep"), file("/etc/shop/deep/er/c")],
  ];
  const contexts = members.map((tasks, index) => nodeup({ root: host.root, name: `c${index}` }, tasks));
  await host.apply({ name: "shop", contexts: contexts.slice(0, 1) });
  const config = { name: "shop", contexts: first ? contexts.toReversed() : contexts };
  await host.apply(config);
  expect((await host.destroy(config)).summary).toMatchObject({ deleted: 5, skipped: 0 });
  expect(host.list()).toEqual([]);
});
