import { setTimeout as sleep } from "node:timers/promises";
import { openConfigBase, Secret } from "@taskwright/stores";
import { expect, onTestFinished, test, vi } from "vitest";
import { Lock } from "../src/lock/lock.ts";
import { Step, site } from "./harness.ts";
import { scratch } from "./scratch.ts";

const LEASE = 1200;

function lockOn(base) {
  const lost = vi.fn();
  const lock = new Lock(base, "locks/a", lost, LEASE);
  onTestFinished(() => lock[Symbol.asyncDispose]());
  return Object.assign(lock, { lost });
}

test("runs take turns, and leave one file", async () => {
  const dir = await scratch();
  const inside = [];
  const act = async () => inside.push("in") && (await sleep(50)) === undefined && inside.push("out");
  const results = await Promise.all([1, 2, 3].map(() => site(dir).apply([Step("s", { act })])));
  expect(results.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(inside).toEqual(["in", "out", "in", "out", "in", "out"]);
  expect(await openConfigBase("state", { dir }).list()).toEqual(["locks/shop/stores/000000000003"]);
});

test("a run that waits can be cancelled, and a dry run does not wait", async () => {
  const { apply, plan } = site(await scratch());
  async function act() {
    expect((await plan([Secret("a")])).ok).toBe(true);
    expect((await apply([Secret("a")], { signal: AbortSignal.timeout(100) })).cancelled).toBe(true);
  }
  expect((await apply([Step("s", { act })])).ok).toBe(true);
  expect((await apply([Secret("a")])).summary.created).toBe(1);
});

test("a holder keeps it past the lease, and learns when its file is removed", async () => {
  const base = openConfigBase(await scratch());
  const [first, second] = [lockOn(base), lockOn(base)];
  expect(await first.tryTake()).toBeUndefined();
  for (let poll = 0; poll < 8; poll++) expect(await sleep(LEASE / 5).then(() => second.tryTake())).toBeDefined();
  expect(first.lost).not.toHaveBeenCalled();

  await vi.waitFor(async () => {
    await base.remove("locks/a/000000000001");
    expect(first.lost.mock.calls[0][0].message).toContain("its file was removed");
  });
});

test("a holder that cannot renew gives up before another takes over", async () => {
  const base = openConfigBase(await scratch());
  const [first, second] = [lockOn({ ...base, write: () => Promise.reject(new Error("disk full")) }), lockOn(base)];
  await first.tryTake();
  while (await second.tryTake()) await sleep(20);
  expect(first.lost.mock.calls[0][0].message).toContain("not renewed in time: disk full");
});

test("a slow claim of a number that was cleared away does not win", async () => {
  const base = openConfigBase(await scratch());
  const [gone, holder] = [lockOn(base), lockOn(base)];
  async function create(name, contents) {
    await gone.tryTake();
    await gone[Symbol.asyncDispose]();
    await holder.tryTake();
    return base.create(name, contents);
  }
  expect(await lockOn({ ...base, create }).tryTake()).toMatchObject({ pid: process.pid, released: false });
});
