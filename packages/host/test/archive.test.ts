import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  linkSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { run } from "@taskwright/core";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { Archive, Directory, File, Service } from "../src/index.ts";
import { runningHost } from "./doubles.ts";
import { problems, scratchHost } from "./helpers.ts";
import { serve, sha256Of } from "./server.ts";

/** Each entry is a file's text, or the rest of a header. */
function tarOf(entries) {
  const tar = pack();
  // By default it is the present second, so equal entries could give different archives.
  const mtime = new Date(1e12);
  for (const [name, entry] of Object.entries(entries)) {
    if (typeof entry === "string") tar.entry({ name, mtime }, entry);
    else tar.entry({ name, mtime, ...entry });
  }
  tar.finalize();
  return buffer(tar);
}

async function archiveOf(host, entries, spec = {}, name = "shop") {
  const bytes = await tarOf(entries);
  const source = `${sha256Of(bytes)}.tar`;
  writeFileSync(join(host.dir, source), bytes);
  return Archive(name, { into: "/opt", source, ...spec });
}

const link = (linkname) => ({ type: "symlink", linkname });

test("what tar made is unpacked, converges, has its drift repaired, and is removed", async () => {
  const [host, from] = [scratchHost(), scratchHost()];
  const [long, large] = [`${"long é ".repeat(25)}name`, "x".repeat(3 << 20)];
  from.write("/shop-1/bin/shop", large, 0o4755);
  from.write(`/shop-1/doc/${long}`, "doc");
  linkSync(from.at("/shop-1/bin/shop"), from.at("/shop-1/bin/twin"));
  symlinkSync("bin/shop", from.at("/shop-1/run"));
  execFileSync("tar", ["-czf", join(host.dir, "shop.tgz"), "-C", from.root, "shop-1"]);
  const tasks = [Archive("shop", { into: "/opt/shop", source: "shop.tgz", strip: 1 }), Directory("/opt")];
  const contents = () => [
    ["shop", "twin"].map((name) => [host.read(`/opt/shop/bin/${name}`) === large, host.mode(`/opt/shop/bin/${name}`)]),
    host.read(`/opt/shop/doc/${long}`),
    readlinkSync(host.at("/opt/shop/run")),
  ];
  const expected = [Array(2).fill([true, 0o755]), "doc", "bin/shop"];

  await host.apply(tasks);
  expect([contents(), (await host.plan(tasks)).changed]).toEqual([expected, false]);
  host.write(`/opt/shop/doc/${long}`, "cod");
  chmodSync(host.at("/opt/shop/bin/twin"), 0o777);
  rmSync(host.at("/opt/shop/run"));
  expect((await host.apply(tasks)).outcome("Archive/shop").changes[0].after).toEqual([
    "bin/twin",
    `doc/${long}`,
    "run",
  ]);
  expect(contents()).toEqual(expected);
  await host.destroy(tasks);
  expect(host.list()).toEqual([]);
});

test("a download happens only when something must be unpacked, and is checked first", async () => {
  const host = scratchHost();
  const bytes = gzipSync(await tarOf({ a: "1" }));
  const { url, requests } = await serve((response) => response.end(bytes));
  const tasks = (sha256) => [Archive("shop", { into: "/opt", url, sha256 })];
  expect(problems(await run(host.config(tasks(sha256Of(""))), { target: "local" }))).toContain("has sha256");
  expect(host.list()).toEqual(["var", "var/lib", "var/lib/taskwright", "var/lib/taskwright/parents"]);
  await host.apply(tasks(sha256Of(bytes)));
  expect((await host.apply(tasks(sha256Of(bytes)))).changed).toBe(false);
  expect([host.read("/opt/a"), requests.length]).toEqual(["1", 2]);
});

test("a new version and a prune remove only what was extracted", async () => {
  const host = scratchHost();
  host.write("/opt/before", "theirs");
  await host.apply([
    await archiveOf(host, { before: "1", "old/a": "1", "d/": { type: "directory" }, "d/a": "1", x: link("/etc") }),
  ]);
  host.write("/opt/d/theirs", "");
  await host.apply([await archiveOf(host, { before: "2", "d/b": "2", "x/y": "2" })]);
  expect(host.list("/opt")).toEqual(["before", "d", "d/b", "d/theirs", "x", "x/y"]);
  await host.prune([]);
  expect([host.list("/opt"), existsSync(host.at("/etc"))]).toEqual([["before", "d", "d/theirs"], false]);
});

test("what another task declares or takes over is not lost", async () => {
  const host = scratchHost();
  const entries = { conf: "packed", tool: "packed" };
  const conf = File("/opt/conf", { contents: "ours" });
  await host.apply([File("/opt/tool", { contents: "dropped" })]);
  await run(host.config([await archiveOf(host, entries), conf]), { target: "local", deletionMode: "all" });
  const renamed = [await archiveOf(host, entries, {}, "renamed"), conf];
  expect((await host.prune(renamed)).summary.deleted).toBe(1);
  expect([host.read("/opt/conf"), host.read("/opt/tool"), (await host.plan(renamed)).changed]).toEqual([
    "ours",
    "packed",
    false,
  ]);

  const rival = await archiveOf(host, { tool: "other" }, {}, "rival");
  expect(problems(await run(host.config([...renamed, rival]), { target: "local" }))).toContain(
    "Archive/renamed has a different tool",
  );
  await host.destroy([]);
  expect(host.list()).toEqual([]);
});

test("a service restarts for the archive that holds its program, and not for its neighbour", async () => {
  const host = runningHost();
  const service = Service("shop", { unit: { Service: { ExecStart: ["/opt/shop"] } }, running: true });
  const apply = async (shop, blog) => {
    await host.apply([service, await archiveOf(host, { shop }), await archiveOf(host, { blog }, {}, "blog")]);
    return host.calls();
  };
  await apply("1", "1");
  expect([await apply("1", "2"), await apply("2", "2")]).toEqual([[], ["restart shop.service"]]);
});

test.each([
  [{ "../../out": "" }, "would leave its directory"],
  [{ a: link("../../out") }, "would lead out of the root"],
  [{ up: link(".."), a: link("up/..") }, "from another link"],
  [{ a: link("/etc"), "a/passwd": "" }, "lies inside a"],
  [{ a: { type: "link", linkname: "/etc/passwd" } }, "not an earlier file"],
  [{ a: { type: "fifo" } }, "is not a plain file"],
])("%j is refused before anything is unpacked", async (entries, message) => {
  const host = scratchHost();
  expect(problems(await host.apply([await archiveOf(host, { first: "", ...entries })]))).toContain(message);
  expect(existsSync(host.at("/opt"))).toBe(false);
});

test("a file that is cut short, empty or no archive is refused", async () => {
  const host = scratchHost();
  const whole = await tarOf({ a: "x".repeat(5000) });
  for (const bytes of [whole.subarray(0, 2000), gzipSync(whole).subarray(0, 60), "", "PK".repeat(600)]) {
    writeFileSync(join(host.dir, "bad"), bytes);
    expect(problems(await host.apply([Archive("bad", { into: "/opt", source: "bad" })]))).toContain("cannot unpack it");
  }
});

test("absolute entries, and links that are already there, stay inside the root", async () => {
  const host = scratchHost();
  host.write("/opt/keep", "");
  symlinkSync(host.dir, host.at("/opt/out"));
  const archive = await archiveOf(host, { "/abs": "1", "out/file": "2" });
  const outside = readdirSync(host.dir);
  expect((await host.apply([archive])).ok).toBe(true);
  expect([host.read("/opt/abs"), host.read(`${host.dir}/file`), readdirSync(host.dir)]).toEqual(["1", "2", outside]);
});
