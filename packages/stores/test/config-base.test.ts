import { mkdir, readdir, stat, symlink, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AccessDenied, TryAgainLater } from "@taskwright/core";
import { Keypair, openConfigBase, Secret } from "@taskwright/stores";
import { startAwsEmulator } from "@taskwright/testing";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { site } from "./harness.ts";
import { startS3Proxy } from "./s3-proxy.ts";
import { scratch } from "./scratch.ts";

let aws, proxy;
beforeAll(async () => {
  aws = await startAwsEmulator();
  await fetch(`${aws.endpoint}/bucket`, { method: "PUT" });
  proxy = await startS3Proxy(aws);
});
afterEach(() => {
  proxy.fault = undefined;
});
afterAll(() => Promise.all([proxy?.stop(), aws?.stop()]));

let count = 0;
const onS3 = (options = {}) => openConfigBase(`s3://bucket/p${count++}/`, { env: proxy.env, ...options });
const onDisk = async (options = {}) => openConfigBase("a/state", { dir: await scratch(), ...options });

describe.each([
  ["a directory", onDisk],
  ["S3", onS3],
])("on %s", (_, open) => {
  test("reads, writes, creates, lists and removes", async () => {
    const base = await open();
    expect([await base.read("x"), await base.list()]).toEqual([undefined, []]);
    expect([await base.create("x", "one"), await base.create("x", "two")]).toEqual([true, false]);
    expect(String(await base.read("x"))).toBe("one");
    await base.write("x", Uint8Array.of(0, 255));
    expect(await base.read("x")).toEqual(Buffer.of(0, 255));

    const names = ["d/a b+c%20&?#.txt", "d/e/f", "d/é", "d2/g"];
    for (const name of names) await base.write(name, "");
    expect(await base.read(names[0])).toHaveLength(0);
    expect(await base.list()).toEqual([...names, "x"]);
    expect(await base.list("d")).toEqual(names.slice(0, 3));
    await base.remove("x");
    await base.remove("x");
    expect(await base.read("x")).toBeUndefined();
  });

  test("refuses names that could leave it", async () => {
    const base = await open();
    for (const name of [
      "",
      "..",
      "../x",
      "a/../../x",
      "/x",
      "a//b",
      "a/",
      "a\\b",
      "a\0",
      ".staging/x",
      "x".repeat(256),
    ]) {
      await expect(base.write(name, "x")).rejects.toThrow("cannot name a file");
      await expect(base.read(name)).rejects.toThrow("cannot name a file");
    }
    await expect(base.list("..")).rejects.toThrow("cannot name a file");
  });

  test("refuses every write when it is read-only", async () => {
    const base = await open({ readOnly: true });
    for (const verb of ["write", "create", "remove"])
      await expect(base[verb]("x", "x")).rejects.toThrow("may only read");
    expect(await base.list()).toEqual([]);
  });
});

test.each([
  "",
  "~/state",
  "gs://bucket",
  "s3:/bucket",
  "s3://",
  "s3://Bucket",
  "s3://bucket/../x",
  " s3://bucket",
  null,
])("refuses the location %j", (location) => expect(() => openConfigBase(location)).toThrow("configBase must be"));

describe("a directory", () => {
  test("is private, and keeps no staged file", async () => {
    const dir = await scratch();
    const base = openConfigBase("a/state", { dir });
    await base.write("d/x", "1");
    await writeFile(join(base.location, ".staging/1-00000000-0000-0000-0000-000000000000"), "left by a killed run");
    await openConfigBase(base.location).create("d/y", "2");
    await base.create("d/y", "3");
    const modes = {};
    for (const name of await readdir(dir, { recursive: true }))
      modes[name] = (await stat(join(dir, name))).mode & 0o777;
    expect(modes).toEqual({
      a: 0o700,
      "a/state": 0o700,
      "a/state/.staging": 0o700,
      "a/state/d": 0o700,
      "a/state/d/x": 0o600,
      "a/state/d/y": 0o600,
    });
  });

  test("follows no link out, and takes no failure for a missing file", async () => {
    const dir = await scratch();
    const base = openConfigBase("state", { dir });
    await base.write("file", "x");
    await base.write("huge", "");
    await truncate(join(dir, "state/huge"), 2 ** 27);
    await mkdir(join(dir, "state-2"));
    await symlink("../state-2", join(dir, "state/out"));
    await symlink("unmounted", join(dir, "broken"));

    await expect(base.write("out/x", "x")).rejects.toThrow("leads out");
    await expect(base.read("out/x")).rejects.toThrow("leads out");
    expect(await readdir(join(dir, "state-2"))).toEqual([]);
    await expect(base.read("file/x")).rejects.toThrow("ENOTDIR");
    await expect(base.read("huge")).rejects.toThrow("limit is 64 MiB");
    await expect(openConfigBase(dir).read("state")).rejects.toThrow("not a regular file");
    await expect(openConfigBase("broken", { dir }).read("x")).rejects.toThrow("broken link");
  });

  test("reports a denial", async () => {
    const dir = await scratch();
    await mkdir(join(dir, "closed"), { mode: 0 });
    // Root is denied nothing.
    const isRoot = process.geteuid() === 0;
    if (isRoot) process.seteuid(65534);
    const read = openConfigBase("closed", { dir }).read("x");
    await expect(read.finally(() => isRoot && process.seteuid(0))).rejects.toThrow(AccessDenied);
  });
});

describe("S3", () => {
  test("keeps files under its prefix", async () => {
    await openConfigBase("s3://bucket/one/two", { env: aws.env }).write("x", "1");
    expect(await (await fetch(`${aws.endpoint}/bucket?prefix=one`)).text()).toContain("<Key>one/two/x</Key>");
  });

  test("takes no failure for a missing file", async () => {
    await expect(openConfigBase("s3://absent", { env: aws.env }).read("x")).rejects.toThrow("NoSuchBucket");
    const failure = (fault) => {
      proxy.fault = () => fault;
      return expect(onS3().read("x")).rejects;
    };
    await failure([403, "AccessDenied"]).toThrow(AccessDenied);
    await failure([403, "InvalidAccessKeyId"]).toMatchObject({ name: "Error" });
    await failure([404]).toThrow("cannot read s3://bucket/");
    await failure([500, "InternalError"]).toThrow(TryAgainLater);
    await failure("lose").toThrow(TryAgainLater);
  });

  test("signs with the run's keys, or with a profile from the run's files", async () => {
    const file = join(await scratch(), "credentials");
    await writeFile(file, "[ops]\naws_access_key_id = from-profile\naws_secret_access_key = x\n");
    const env = { ...proxy.env, AWS_SHARED_CREDENTIALS_FILE: file };
    const signers = [];
    proxy.fault = (_method, _url, { authorization }) => void signers.push(/Credential=([^/]+)/.exec(authorization)[1]);
    await onS3({ env }).read("x");
    await onS3({ env, profile: "ops" }).read("x");
    expect(signers).toEqual(["testing", "from-profile"]);
  });

  test("knows its own file after a lost reply", async () => {
    const faults = ["lose"];
    proxy.fault = () => faults.shift();
    expect(await onS3().create("x", "mine")).toBe(true);
  });

  test("a run outlasts a conflict between conditional writes", async () => {
    const faults = [[409, "ConditionalRequestConflict"]];
    proxy.fault = (method, url) => (method === "PUT" && url.includes("secrets") ? faults.shift() : undefined);
    expect((await site(".", "s3://bucket/conflict", proxy.env).apply([Secret("a")])).summary.created).toBe(1);
    expect(faults).toEqual([]);
  });

  test("a dry run only reads, and the terraform target sends nothing", async () => {
    const methods = [];
    proxy.fault = (method) => void methods.push(method);
    const { plan } = site(".", "s3://bucket/quiet", proxy.env);
    const tasks = [Secret("a"), Keypair("ca", { usage: "ca" })];
    expect((await plan(tasks, { target: "terraform" })).summary.skipped).toBe(2);
    expect(methods).toEqual([]);
    expect((await plan(tasks)).summary.created).toBe(2);
    expect(new Set(methods)).toEqual(new Set(["GET"]));
  });
});
