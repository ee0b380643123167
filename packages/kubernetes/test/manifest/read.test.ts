import { existsSync } from "node:fs";
import { symlink, truncate } from "node:fs/promises";
import { join, relative } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS, parseYaml, readManifestStream, readManifests, stringifyYaml } from "../../src/manifest/index.ts";

const TEXT = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: é}\n";

async function directory(files, links = {}) {
  const scratch = await scratchDirectory();
  onTestFinished(scratch.remove);
  for (const [name, contents] of Object.entries(files)) await scratch.write(name, contents);
  for (const [name, target] of Object.entries(links)) await symlink(target, join(scratch.path, name));
  return async (...names) => {
    const { manifests, problems } = await readManifests(names.map((name) => join(scratch.path, name)));
    return [...manifests, ...problems].map(({ file, message }) =>
      [relative(scratch.path, file), message ?? []].flat().join(": "),
    );
  };
}

test("a directory is read in depth and in order; a named file may have any extension", async () => {
  const read = await directory({
    "z.yml": TEXT,
    "b/c/d.json": TEXT,
    "a.yaml": TEXT,
    "e.yaml/f.yaml": TEXT,
    "g.txt": TEXT,
  });
  expect(await read(".")).toEqual(["a.yaml", "b/c/d.json", "e.yaml/f.yaml", "z.yml"]);
  expect(await read(".", "g.txt", "a.yaml")).toEqual([...(await read(".")), "g.txt"]);
});

test("links are followed once, and loops end", async () => {
  const links = {
    "in/again.yaml": "a.yaml",
    "in/loop": ".",
    "in/out": "../out",
    "in/self": "self",
    "in/old.txt": "gone",
  };
  const read = await directory({ "in/a.yaml": TEXT, "out/b.yaml": TEXT }, links);
  expect(await read("in")).toEqual(["in/a.yaml", "in/out/b.yaml"]);
});

test("what cannot be read is a problem, never an absence", async () => {
  const read = await directory(
    { "wide.yaml": Buffer.from(`\uFEFF${TEXT}`, "utf16le") },
    { "a.yaml": "gone", base: "gone" },
  );
  expect(await read(".", "typo")).toEqual([
    "a.yaml: cannot be read: no such file or directory",
    "base: cannot be read: no such file or directory",
    "wide.yaml: is not UTF-8; save it as UTF-8",
    "typo: cannot be read: no such file or directory",
  ]);
});

test("a stream may break inside a character", async () => {
  const bytes = [...Buffer.from(TEXT)].map((byte) => Buffer.of(byte));
  const { manifests } = await readManifestStream(Readable.from(bytes));
  expect(manifests).toMatchObject([{ file: "stdin", line: 1, object: { data: { a: "é" } } }]);
});

test("a huge file and an endless stream are refused", async () => {
  const scratch = await scratchDirectory();
  onTestFinished(scratch.remove);
  await truncate(await scratch.write("huge.yaml", ""), LIMITS.fileBytes + 1);
  async function* endless(chunk) {
    for (;;) yield chunk;
  }
  for (const set of [await readManifests([scratch.path]), await readManifestStream(endless(Buffer.alloc(2 ** 20)))]) {
    expect(set.problems).toMatchObject([{ message: expect.stringContaining("over the limit of 64 MiB") }]);
  }
});

const BUNDLES = fileURLToPath(new URL("../../../../../shared/manifests", import.meta.url));

test.skipIf(!existsSync(BUNDLES))("real bundles are read, and survive being written", async () => {
  const { manifests, problems } = await readManifests([BUNDLES]);
  expect(problems).toEqual([]);
  expect(manifests.length).toBeGreaterThan(100);
  for (const { object } of manifests) expect(parseYaml(stringifyYaml(object))).toEqual(object);
});
