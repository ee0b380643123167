import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { AccessDenied, DeadlineExceeded, defineTask, TryAgainLater } from "../src/index.ts";
import { apply, eventsOf, failing, Item, plan, statuses, World } from "./world.ts";

const never = () => new Promise(() => {});
const hooked = (before) => Object.assign(new World(), { before });

test("a task starts when its own dependencies end, without waiting for a wave", async () => {
  let release;
  const slow = new Promise((resolve) => {
    release = resolve;
  });
  const world = hooked((step, name) => (name === "slow" ? slow : step === "write" && name === "second" && release()));
  await apply(world, [Item("slow"), Item("first"), Item("second", {}, { dependsOn: ["Item/first"] })]);
  expect(world.writes).toEqual(["write first", "write second", "write slow"]);
});

test("a denial fails at once, its dependents are blocked, and the others finish", async () => {
  let attempts = 0;
  const denial = new AccessDenied("not allowed to create");
  const world = hooked((step, name) => {
    if (step === "write" && name === "a" && ++attempts) throw denial;
  });
  const a = Item("a");
  const b = Item("b", { value: a.out.id });
  const result = await apply(world, [
    a,
    b,
    Item("c", {}, { dependsOn: [b] }),
    Item("d"),
    Item("e", {}, { after: [a] }),
  ]);

  expect(statuses(result)).toEqual({ a: "failed", b: "blocked", c: "blocked", d: "created", e: "created" });
  expect(attempts).toBe(1);
  expect(result.outcome(a).error).toBe(denial);
  expect(result.outcome("Item/c").reason).toBe("waits for Item/a, which failed");
});

test("a changed immutable field fails on the first attempt, with both values", async () => {
  const world = new World().seed("a", { zone: "10.0.0.0/16" });
  const result = await plan(world, [Item("a", { zone: "10.1.0.0/16" })]);
  expect(result.outcome("Item/a").reason).toBe(
    "zone cannot change from '10.0.0.0/16' to '10.1.0.0/16'. To delete it and create it again, pass --replace Item/a",
  );
  expect(world.calls).toEqual(["find a"]);
});

test("230 tasks converge under the cap on a system that throttles", async () => {
  let [running, most, calls] = [0, 0, 0];
  const world = hooked(async () => {
    most = Math.max(most, ++running);
    await sleep(1);
    running--;
    if (++calls % 7 === 0) throw new TryAgainLater("throttled");
  });
  const result = await apply(
    world,
    Array.from({ length: 230 }, (_, n) => Item(`n${n}`)),
    { concurrency: 8 },
  );
  expect(result.summary.created).toBe(230);
  expect(most).toBe(8);
});

test("TryAgainLater frees the slot, backs off, and finds again", async () => {
  const cause = new Error("409");
  const world = hooked((step, name, ctx) => {
    if (step === "write" && name === "a" && ctx.attempt < 4) throw new TryAgainLater("not yet", { cause });
  });
  const events = await eventsOf(apply(world, [Item("a"), Item("b")], { concurrency: 1 }));
  expect(world.calls).toEqual(["find a", "find b", "write b", "find a", "find a", "find a", "write a"]);
  const retries = events.filter(({ type }) => type === "retry");
  expect(retries).toMatchObject([1, 2, 3].map((attempt) => ({ key: "Item/a", reason: "not yet", attempt })));
  expect(retries[2].delay).toBeGreaterThan(retries[0].delay);
});

test("a write whose reply was lost is reported as the creation it was, and is not repeated", async () => {
  const world = hooked((step) => {
    if (step !== "write") return;
    world.seed("a");
    throw new TryAgainLater("connection reset");
  });
  expect(statuses(await apply(world, [Item("a")]))).toEqual({ a: "created" });
  expect(world.nextId).toBe(2);
});

test("a renderer is not run again while find lags behind it", async () => {
  let [finds, renders] = [0, 0];
  const Lagging = defineTask({
    type: "Lagging",
    spec: {},
    find: () => (++finds > 3 ? { id: "x" } : undefined),
    render: () => void renders++,
    outputs: { id: ({ id }) => id },
  });
  const task = Lagging("a");
  expect((await apply(new World(), [task])).outputs(task)).toEqual({ id: "x" });
  expect(renders).toBe(1);
});

test("the deadline ends a hung find, aborts its signal, and spares other tasks", async () => {
  let signal;
  const world = hooked((_, name, ctx) => {
    if (name !== "a") return;
    signal = ctx.signal;
    return never();
  });
  const result = await apply(world, [Item("a"), Item("b")], { maxTaskDuration: 50, concurrency: 1 });
  expect(statuses(result)).toEqual({ a: "failed", b: "created" });
  expect(result.outcome("Item/a").error).toBeInstanceOf(DeadlineExceeded);
  expect(signal.aborted).toBe(true);
});

test("an attempt that wakes after its deadline does not write", async () => {
  const world = hooked((step) => step === "find" && sleep(60));
  expect(statuses(await apply(world, [Item("a", {}, { timeout: 10 })]))).toEqual({ a: "failed" });
  await sleep(100);
  expect(world.calls).toEqual(["find a"]);
});

test("a deadline says what the task was waiting for", async () => {
  const result = await apply(hooked(failing("write", "a", new TryAgainLater("the gateway is pending"))), [Item("a")], {
    maxTaskDuration: 200,
  });
  expect(result.outcome("Item/a").reason).toBe("timed out after 0.2s: the gateway is pending");
});

test("a wait frees the slot and says why", async () => {
  let release;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  const world = hooked(
    (step, name, ctx) => step === "write" && (name === "a" ? ctx.wait("b must be ready", gate) : release()),
  );
  const events = await eventsOf(apply(world, [Item("a"), Item("b")], { concurrency: 1 }));
  expect(world.writes).toEqual(["write b", "write a"]);
  expect(events).toContainEqual({ type: "wait", context: "memory", key: "Item/a", reason: "b must be ready" });
});

test("cancelling lets a running write end, and stops reads, retries, new work and deletions", async () => {
  const controller = new AbortController();
  const world = hooked(async (step, name, ctx) => {
    if (name === "reading") await never();
    if (name === "retrying") throw new TryAgainLater("later", { after: 60_000 });
    if (step !== "write") return;
    await sleep(10);
    controller.abort();
    await sleep(10, undefined, { signal: ctx.signal });
  }).seed("old");
  const tasks = [Item("writing"), Item("reading"), Item("retrying"), Item("next", {}, { dependsOn: ["Item/writing"] })];
  const result = await apply(world, tasks, { signal: controller.signal, deletionMode: "all" });

  expect(statuses(result)).toEqual({
    writing: "created",
    reading: "skipped",
    retrying: "skipped",
    next: "skipped",
    old: "skipped",
  });
  expect(result).toMatchObject({ ok: false, cancelled: true });
  expect(world.writes).toEqual(["write writing"]);
});

test("a run that is cancelled before it starts does nothing", async () => {
  const world = new World();
  expect(await apply(world, [Item("a")], { signal: AbortSignal.abort() })).toMatchObject({
    ok: false,
    cancelled: true,
    errors: [],
  });
  expect(world.calls).toEqual([]);
});

test("a context that aborts the run cuts running writes short", async () => {
  const world = hooked(async (step, _, ctx) => {
    if (step !== "write") return;
    setTimeout(() => ctx.abort(new Error("the lock was lost")), 5);
    await sleep(60_000, undefined, { signal: ctx.signal });
  });
  const result = await apply(world, [Item("a")]);
  expect(result.errors).toMatchObject([{ message: "memory: the lock was lost" }]);
  expect(result.outcome("Item/a")).toMatchObject({ status: "skipped", written: true });
  expect(world.writes).toEqual([]);
});

test.each([
  ["throws a string", () => Promise.reject("boom"), "boom"],
  ["throws undefined", () => Promise.reject(), "threw undefined"],
  ["returns false", () => false, "find must return an object or undefined, not false"],
  ["returns a list", () => [], "find must return an object or undefined, not []"],
])("a task that %s fails alone", async (_, find, reason) => {
  const Odd = defineTask({ type: "Odd", spec: {}, find, render: () => {} });
  const result = await apply(new World(), [Odd("x"), Item("a")]);
  expect(statuses(result)).toEqual({ "Odd/x": "failed", a: "created" });
  expect(result.outcome("Odd/x").reason).toBe(reason);
});

test("every reader gets all events, and the summary is last", async () => {
  const running = apply(new World(), [Item("a")]);
  const early = eventsOf(running);
  await running;
  const late = await eventsOf(running);
  expect(await early).toEqual(late);
  expect(late.map(({ type }) => type)).toEqual(["graph", "start", "outcome", "summary"]);
  expect(late.at(-1)).toEqual({
    type: "summary",
    created: 1,
    updated: 0,
    deleted: 0,
    unchanged: 0,
    skipped: 0,
    blocked: 0,
    failed: 0,
  });
});

test("a cancellation during a write skips the wait after it", async () => {
  const controller = new AbortController();
  const render = () => {
    controller.abort();
    return {};
  };
  const Slow = defineTask({ type: "Slow", spec: {}, find: () => undefined, render, ready: never });
  expect(statuses(await apply(new World(), [Slow("a")], { signal: controller.signal }))).toEqual({
    "Slow/a": "created",
  });
});

test("a state that contains itself fails its task alone", async () => {
  const loop = {};
  loop.self = loop;
  const world = new World().seed("a", { value: loop });
  expect(statuses(await apply(world, [Item("a", { value: "x" }), Item("b")]))).toEqual({ a: "failed", b: "created" });
});
