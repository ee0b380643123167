import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { destroy, run } from "@taskwright/core";
import { expect, onTestFinished, test, vi } from "vitest";

const provider = join(import.meta.dirname, "../provider.js");

async function start() {
  const server = spawn(process.execPath, [provider, "0"]);
  onTestFinished(() => void server.kill());
  const api = String(await once(server.stdout, "data")).trim();
  vi.stubEnv("DNS_API", api);
  vi.resetModules();
  const call = async (method, rest = "", body) =>
    (await fetch(`${api}/zones/shop.example/records${rest}`, { method, body: JSON.stringify(body) })).json();
  return { config: (await import("../tasks.config.ts")).default, call };
}

test("the config is planned, applied, repaired and destroyed, and a record of others stays", async () => {
  const { config, call } = await start();
  const theirs = await call("POST", "", { name: "mail", address: "192.0.2.25", ttl: 60 });
  expect((await run(config)).summary.created).toBe(2);
  expect(await call("GET")).toEqual([theirs]);

  const applied = await run(config, { target: "direct" });
  expect(applied.outcome("ARecord/api").outputs).toEqual({ fqdn: "api.shop.example", address: "192.0.2.10" });
  expect(await run(config)).toMatchObject({ ok: true, changed: false });

  const [www] = await call("GET", "?name=www");
  await call("PATCH", `/${www.id}`, { ttl: 5 });
  expect((await run(config, { target: "dns" })).outcome("ARecord/www").changes).toEqual([
    { path: ["ttl"], before: 5, after: 300 },
  ]);
  expect(await call("GET", "?name=www")).toEqual([www]);

  expect((await destroy(config, { target: "direct" })).summary.deleted).toBe(2);
  expect(await call("GET")).toEqual([theirs]);
});

test("the zonefile target writes a file and no record", async () => {
  const { config, call } = await start();
  const out = await mkdtemp(join(tmpdir(), "taskwright-dns-"));
  onTestFinished(() => rm(out, { recursive: true }));
  expect((await run(config, { target: "zonefile", out })).ok).toBe(true);
  expect(await readFile(join(out, "records.zone"), "utf8")).toBe(
    "api.shop.example. 60 IN A 192.0.2.10\nwww.shop.example. 300 IN A 192.0.2.10\n",
  );
  expect(await call("GET")).toEqual([]);
});

test("the task fits in 25 lines, imports included", async () => {
  const source = await readFile(join(import.meta.dirname, "../src/a-record.ts"), "utf8");
  expect(source.trimEnd().split("\n").length).toBeLessThanOrEqual(25);
});
