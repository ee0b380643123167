import { describe, expect, test } from "vitest";
import { AccessDenied, defineContext, defineTask, destroy, run, TryAgainLater, z } from "../src/index.ts";
import { apply, configOf, failing, Item, memory, memoryTarget, plan, statuses, World } from "./world.ts";

const prune = { deletionMode: "all" };
const stale = () =>
  new World()
    .seed("a", { rules: ["22", "80", "theirs"], ours: ["22", "80"] })
    .seed("old")
    .seed("foreign", { owner: "other/memory" });
const tasks = [Item("a", { rules: ["80"] })];

test.each([
  ["ignore", { a: "unchanged" }, []],
  [undefined, { a: "unchanged", "a:rule 22": "deleted", old: "skipped" }, ["delete a:22"]],
  ["all", { a: "unchanged", "a:rule 22": "deleted", old: "deleted" }, ["delete a:22", "delete old"]],
])("deletion mode %s", async (deletionMode, expected, writes) => {
  const world = stale();
  expect(statuses(await plan(world, tasks, { deletionMode }))).toEqual(expected);
  expect(world.writes).toEqual([]);
  expect(statuses(await apply(world, tasks, { deletionMode }))).toEqual(expected);
  expect(world.writes).toEqual(writes);
  expect(world.rows.get("a").rules).toContain("theirs");
});

test("a deferred deletion is listed by every run, and is not a change", async () => {
  const result = await apply(new World().seed("old"), []);
  expect(result.outcomes).toMatchObject([{ key: "Item/old", action: "delete", deferred: true }]);
  expect(result).toMatchObject({ ok: true, changed: false });
});

test("deletions follow the writes, dependents first, and wait out a refusal", async () => {
  const world = new World()
    .seed("vpc")
    .seed("subnet", { needs: ["vpc"] })
    .seed("host", { needs: ["subnet"] });
  world.before = (step, name, ctx) => {
    if (step === "delete" && name === "subnet" && ctx.attempt < 3) throw new TryAgainLater("in use");
  };
  await apply(world, [Item("new")], prune);
  expect(world.writes).toEqual(["write new", "delete host", "delete subnet", "delete vpc"]);
});

test.each([
  ["failed", failing("write", "b", new Error("no")), [Item("b")]],
  ["timed out", (_, name) => name === "b" && new Promise(() => {}), [Item("b", {}, { timeout: 10 })]],
  ["was blocked", () => {}, ((c) => [c, Item("b", { value: c.out.id })])(Item("c", {}, { lifecycle: "Ignore" }))],
])("nothing is deleted after a task %s", async (_, before, more) => {
  const world = Object.assign(stale(), { before });
  const result = await apply(world, [...tasks, ...more], prune);
  expect(statuses(result)).toMatchObject({ "a:rule 22": "skipped", old: "skipped" });
  expect(world.writes).toEqual([]);
});

test("a failed deletion blocks what it needs, and nothing else", async () => {
  const world = new World()
    .seed("vpc")
    .seed("subnet", { needs: ["vpc"] })
    .seed("other");
  world.before = failing("delete", "subnet", new Error("no"));
  expect(statuses(await apply(world, [], prune))).toEqual({ subnet: "failed", vpc: "blocked", other: "deleted" });
});

test("what a run leaves out is still declared, and keeps what it needs", async () => {
  const world = new World()
    .seed("a")
    .seed("b", { needs: ["old-1"] })
    .seed("old-1")
    .seed("old-2")
    .seed("older");
  const result = await apply(world, [Item("a"), Item("b")], { ...prune, only: ["Item/a", "Item/old-*"] });
  expect(world.writes).toEqual(["delete old-2"]);
  expect(result.outcome("Item/old-1").reason).toBe("still needed by Item/b");
  expect(result.outcome("Item/older").reason).toBe("left out by --only");
});

test("contexts do not see each other's things", async () => {
  const world = new World();
  const contexts = [memory({ world }, [Item("a")]), memory({ world, name: "second" }, [Item("b")])];
  await run({ name: "test", contexts }, { target: "direct" });
  expect((await run({ name: "test", contexts }, prune)).changed).toBe(false);
  expect((await destroy({ name: "another", contexts })).outcomes).toEqual([]);
});

test("destroy follows the config's order across contexts, and spares what is not ours", async () => {
  const world = new World().seed("adopted", { owner: undefined });
  const a = Item("a");
  const contexts = [
    memory({ world }, [a, Item("adopted", {}, { dependsOn: [a] })]),
    memory({ world, name: "second" }, [Item("b", {}, { dependsOn: ["Item/adopted"] })]),
  ];
  await run({ name: "test", contexts }, { target: "direct" });
  world.calls = [];
  world.before = (_, name) => name === "b" && new Promise((done) => setTimeout(done, 20));
  await destroy({ name: "test", contexts }, { target: "direct" });
  expect(world.writes).toEqual(["delete b", "delete a"]);
});

test("marks that form a cycle do not stop destroy", async () => {
  const world = new World().seed("a", { needs: ["b"] }).seed("b", { needs: ["a"] });
  expect(statuses(await destroy(configOf(world, []), { target: "direct" }))).toEqual({ a: "deleted", b: "deleted" });
});

test("a thing of an unknown type is reported and kept, and one that is gone is passed over", async () => {
  const world = new World();
  const listing = defineContext({
    kind: "listing",
    targets: [memoryTarget],
    types: [Item],
    services: () => ({ world: () => world }),
    owned: () => [
      { type: "Gadget", name: "g" },
      { type: "Item", name: "gone" },
    ],
  });
  const result = await run({ name: "test", contexts: [listing({}, [])] }, { target: "direct", ...prune });
  expect(statuses(result)).toEqual({ "Gadget/g": "skipped", gone: "unchanged" });
  expect(result.warnings[0].message).toContain("Add Gadget to the context's types option");
});

test("renamedFrom moves ownership without recreating, and may stay in the config", async () => {
  const world = new World().seed("old", { value: "x" });
  const renamed = [Item("new", { value: "y" }, { renamedFrom: "old" })];
  expect(statuses(await plan(world, renamed, prune))).toEqual({ new: "updated" });
  await apply(world, renamed, prune);
  expect(world.writes).toEqual(["write old→new", "write new"]);
  expect([...world.rows]).toMatchObject([["new", { id: "id-1", value: "y" }]]);
  expect(statuses(await plan(world, renamed, prune))).toEqual({ new: "unchanged" });
});

describe("--replace", () => {
  const network = () =>
    new World().seed("vpc", { zone: "a" }).seed("subnet", { zone: "id-1" }).seed("note", { value: "id-1" });
  const vpc = Item("vpc", { zone: "b" });
  const moved = [vpc, Item("subnet", { zone: vpc.out.id }), Item("note", { value: vpc.out.id })];
  const replace = ["Item/vpc", "Item/subnet"];

  test("shows in the dry run, deletes dependents first, and converges", async () => {
    const world = network();
    const actions = ({ outcomes }) => Object.fromEntries(outcomes.map(({ key, action }) => [key, action]));
    const expected = { "Item/vpc": "replace", "Item/subnet": "replace", "Item/note": "update" };
    expect(actions(await plan(world, moved, { replace }))).toEqual(expected);
    expect(world.writes).toEqual([]);

    const result = await apply(world, moved, { replace });
    expect(actions(result)).toEqual(expected);
    expect(result.summary).toMatchObject({ updated: 3, failed: 0 });
    expect(world.writes).toEqual(["delete subnet", "delete vpc", "write vpc", "write subnet", "write note"]);
    expect((await plan(world, moved)).changed).toBe(false);
  });

  test("deletes nothing when the plan cannot be carried through", async () => {
    const world = network();
    const result = await apply(world, moved, { replace: ["Item/vpc"] });
    expect(result.outcome(vpc).reason).toBe("not replaced, since Item/subnet would fail");
    expect(world.writes).toEqual([]);
  });

  test("does not delete without an immutable change", async () => {
    const world = new World().seed("a", { value: "x" });
    const result = await apply(world, [Item("a", { value: "y" })], { replace: ["Item/a"] });
    expect(world.writes).toEqual(["write a"]);
    expect(result.warnings[0].message).toBe("not replaced, since no immutable field has changed");
  });

  test("does not delete what is not ours", async () => {
    const world = new World().seed("vpc", { zone: "a", owner: undefined });
    expect((await apply(world, [vpc], { replace: ["Item/vpc"] })).outcome(vpc).reason).toContain("not marked as ours");
    expect(world.writes).toEqual([]);
  });

  test("says so when a deleted thing could not be created again, and the next run creates it", async () => {
    const world = Object.assign(network(), { before: failing("write", "vpc", new Error("quota")) });
    const result = await apply(world, moved, { replace });
    expect(result.outcome("Item/subnet")).toMatchObject({
      status: "blocked",
      written: true,
      reason: expect.stringContaining("deleted to be replaced"),
    });
    world.before = () => {};
    expect(statuses(await apply(world, moved))).toEqual({ vpc: "created", subnet: "created", note: "updated" });
  });
});

test("prune keeps what a declared thing needs, until an update frees it", async () => {
  const world = new World().seed("base").seed("app", { needs: ["base"] });
  for (const start of [plan, apply]) {
    expect((await start(world, [Item("app")], prune)).outcome("Item/base").reason).toBe("still needed by Item/app");
  }
  expect(statuses(await apply(world, [Item("app", { value: "x" })], prune))).toEqual({
    app: "updated",
    base: "skipped",
  });
  for (const start of [plan, apply]) {
    expect(statuses(await start(world, [Item("app", { needs: [] })], prune))).toEqual({
      app: "updated",
      base: "deleted",
    });
  }
});

test("destroy keeps what an ignored task refers to", async () => {
  const a = Item("a");
  const config = configOf(new World().seed("a").seed("b"), [
    a,
    Item("b", { value: a.out.id }, { lifecycle: "Ignore" }),
  ]);
  expect((await destroy(config, { target: "direct" })).outcome("Item/a").reason).toBe("still needed by Item/b");
});

test("destroy looks where the thing was recorded, not where the config now points", async () => {
  const deleted = [];
  const Zoned = defineTask({
    type: "Zoned",
    spec: { zone: z.string() },
    find: (_, { spec }) => spec,
    render: () => {},
    owned: () => [{ name: "x", spec: { zone: "old" } }],
    delete: (_, { actual }) => deleted.push(actual.zone),
  });
  await destroy(configOf(new World(), [Zoned("x", { zone: "new" })]), { target: "direct" });
  expect(deleted).toEqual(["old"]);
});

test("a type that cannot be listed stops prunes, and not the apply", async () => {
  const Hidden = defineTask({
    ...Item.definition,
    type: "Hidden",
    owned: () => Promise.reject(new AccessDenied("no")),
  });
  const contexts = [memory({ world: new World().seed("old"), types: [Hidden] }, [Item("a")])];
  const result = await run({ name: "test", contexts }, { target: "direct", ...prune });
  expect(statuses(result)).toEqual({ a: "created", old: "skipped" });
  expect(result.ok).toBe(true);
});

test("a retried deletion looks again, and does not delete twice", async () => {
  const world = new World().seed("old");
  world.before = (_, name) => {
    if (!world.rows.delete(name)) throw new Error("not found");
    throw new TryAgainLater("terminating");
  };
  expect(statuses(await apply(world, [], prune))).toEqual({ old: "deleted" });
});

test("a plan shows that parts may go when they depend on an unknown value", async () => {
  const world = new World().seed("group", { rules: ["old"], ours: ["old"] });
  const fresh = Item("fresh");
  const result = await plan(world, [fresh, Item("group", { rules: [fresh.out.id] })]);
  expect(result.outcomes.at(-1)).toMatchObject({
    status: "deleted",
    part: expect.stringContaining("known after apply"),
  });
});

test("nothing is replaced after another task has failed", async () => {
  const world = Object.assign(new World().seed("db", { zone: "a" }), {
    before: failing("write", "bad", new Error("no")),
  });
  const result = await apply(world, [Item("bad"), Item("db", { zone: "b" }, { after: ["Item/bad"] })], {
    replace: ["Item/db"],
  });
  expect(statuses(result)).toEqual({ bad: "failed", db: "blocked" });
  expect(world.writes).toEqual([]);
});
