import { X509Certificate } from "node:crypto";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inspect } from "node:util";
import { Keypair, Secret } from "@taskwright/stores";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { site, snapshot } from "./harness.ts";
import { scratch } from "./scratch.ts";

const ca = Keypair("ca", { usage: "ca", subject: "Throwaway CA" });
const api = Keypair("api", { usage: "server", signer: "ca", dnsNames: ["api.test"] });
const db = Secret("db", { value: "throwaway-password" });

let dir;
beforeEach(async () => {
  vi.setSystemTime("2027-02-01");
  dir = await scratch();
  await cp(join(import.meta.dirname, "fixtures/v1"), join(dir, "state"), { recursive: true });
});
afterEach(() => vi.useRealTimers());

async function edit(name, change) {
  const file = join(dir, "state", name);
  await writeFile(file, change(await readFile(file, "utf8")));
}

test("opens version 1, also as an editor saves it", async () => {
  await edit("secrets/db.json", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  const result = await site(dir).apply([ca, api, db]);
  expect(result).toMatchObject({ ok: true, summary: { unchanged: 3 } });
  expect(new X509Certificate(result.outputs(ca).certificate).subject).toBe("CN=Throwaway CA");
  expect(result.outputs(db).value.reveal()).toBe("throwaway-password");
});

const FILES = ["secrets/db.json", "pki/private/ca.json", "pki/issued/api.json", "locks/shop/stores/000000000001"];
const DAMAGE = [
  ["is corrupt", () => ""],
  ["is corrupt", (text) => `canary${text}`],
  ["is corrupt", (text) => text.replace(/"(value|privateKey|certificate|pid)": .*?(,?)\n/, '"$1": ["canary"]$2\n')],
  ["has a newer format", (text) => text.replace('"version": 1', '"version": 2, "canary": 1')],
];

test.each(FILES.flatMap((file) => DAMAGE.map((damage) => [file, ...damage])))(
  "%s %s",
  async (file, problem, damage) => {
    await edit(file, damage);
    const before = await snapshot(dir);
    const { ok, errors, outcomes } = await site(dir).apply([ca, api, db]);
    const report = inspect([errors, outcomes], { depth: null });
    expect(ok).toBe(false);
    expect(report).toContain(`state/${file} ${problem}`);
    expect(report).not.toMatch(/canary|BEGIN PRIVATE|throwaway-password/);
    expect(await snapshot(dir)).toEqual(before);
  },
);

test("a CA without its key is an error, and is not made again", async () => {
  const key = join(dir, "state/pki/private/ca.json");
  await cp(join(dir, "state/pki/private/api.json"), key);
  expect((await site(dir).apply([ca])).outcome(ca).reason).toContain("is not the key of");
  await rm(key);
  expect((await site(dir).apply([ca])).outcome(ca).reason).toContain("pki/private/ca.json is missing");
});

test("a run that ended between a key and its certificate is finished with that key", async () => {
  await rm(join(dir, "state/pki/issued/api.json"));
  const key = "state/pki/private/api.json";
  const before = await snapshot(dir);
  expect((await site(dir).apply([ca, api])).summary.created).toBe(1);
  expect((await snapshot(dir))[key]).toBe(before[key]);
});
