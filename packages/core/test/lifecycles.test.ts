import { describe, expect, test } from "vitest";
import { AccessDenied, destroy } from "../src/index.ts";
import { apply, configOf, failing, Item, messages, plan, statuses, World } from "./world.ts";

// [status, whether a live run writes, whether there is a warning]
const table = {
  Sync: { missing: ["created", true], differs: ["updated", true], denied: ["failed"], deletes: true },
  Ignore: { missing: ["skipped"], differs: ["skipped"], denied: ["skipped"], deletes: false },
  WarnIfInsufficientAccess: {
    missing: ["created", true],
    differs: ["updated", true],
    denied: ["skipped", false, true],
    deletes: true,
  },
  ExistsAndValidates: { missing: ["failed"], differs: ["failed"], denied: ["failed"], deletes: false },
  ExistsAndWarnIfChanges: {
    missing: ["skipped", false, true],
    differs: ["skipped", false, true],
    denied: ["failed"],
    deletes: false,
  },
};

const worlds = {
  missing: () => new World(),
  differs: () => new World().seed("a", { value: "old" }),
  denied: () => Object.assign(new World(), { before: failing("find", "a", new AccessDenied("no")) }),
};

describe.each(["direct", "dryrun"])("on target %s", (target) => {
  describe.each(Object.entries(table))("%s", (lifecycle, row) => {
    test.each(Object.keys(worlds))("%s", async (situation) => {
      const [status, writes = false, warns = false] = row[situation];
      const world = worlds[situation]();
      const result = await plan(world, [Item("a", { value: "new" }, { lifecycle })], { target });

      expect(statuses(result)).toEqual({ a: status });
      expect(result.ok).toBe(status !== "failed");
      expect(world.writes).toEqual(writes && target === "direct" ? ["write a"] : []);
      expect(result.warnings).toHaveLength(warns ? 1 : 0);
      if (lifecycle === "Ignore") expect(world.calls).toEqual([]);
      else if (situation === "differs")
        expect(result.outcome("Item/a").changes).toEqual([{ path: ["value"], before: "old", after: "new" }]);
    });

    test("a stale part, with prune on", async () => {
      const world = new World().seed("a", { rules: ["22"], ours: ["22"] });
      const result = await plan(world, [Item("a", { rules: [] }, { lifecycle })], { target, deletionMode: "all" });
      expect(result.summary.deleted).toBe(row.deletes ? 1 : 0);
      expect(world.writes).toEqual(row.deletes && target === "direct" ? ["delete a:22"] : []);
    });

    test("an undeclared thing, overridden by type", async () => {
      const world = new World().seed("old").seed("a");
      const result = await plan(world, [Item("a")], {
        target,
        deletionMode: "all",
        lifecycleOverrides: { Item: lifecycle },
      });
      expect(result.summary.deleted).toBe(row.deletes ? 1 : 0);
      expect(world.writes).toEqual(row.deletes && target === "direct" ? ["delete old"] : []);
    });

    test("destroy", async () => {
      const world = new World().seed("a");
      const result = await destroy(configOf(world, [Item("a", {}, { lifecycle })]), { target });
      expect(statuses(result)).toEqual({ a: row.deletes ? "deleted" : "skipped" });
      expect(world.rows.has("a")).toBe(!row.deletes || target === "dryrun");
    });
  });

  test("WarnIfInsufficientAccess forgives only a real denial", async () => {
    const world = Object.assign(new World(), { before: failing("find", "a", new Error("timeout")) });
    const result = await plan(world, [Item("a", {}, { lifecycle: "WarnIfInsufficientAccess" })], { target });
    expect(statuses(result)).toEqual({ a: "failed" });
  });

  test("a changed immutable field only warns under WarnIfChanges, and the outputs are the live ones", async () => {
    const world = new World().seed("a", { zone: "x" }).seed("b", { value: "id-1" });
    const a = Item("a", { zone: "y" }, { lifecycle: "WarnIfChanges" });
    const result = await plan(world, [a, Item("b", { value: a.out.id })], { target });
    expect(statuses(result)).toEqual({ a: "skipped", b: "unchanged" });
    expect(result.warnings[0].message).toBe("differs in zone, and its lifecycle is ExistsAndWarnIfChanges");
  });

  test.each([
    ["Ignore", "its lifecycle is Ignore"],
    ["ExistsAndWarnIfChanges", "does not exist"],
  ])("an output that %s cannot give blocks its user, and not a plain dependent", async (lifecycle, reason) => {
    const a = Item("a", {}, { lifecycle });
    const result = await plan(new World(), [a, Item("b", { value: a.out.id }), Item("c", {}, { dependsOn: [a] })], {
      target,
    });
    expect(statuses(result)).toEqual({ a: "skipped", b: "blocked", c: "created" });
    expect(result.outcome("Item/b").reason).toContain("needs the output id of Item/a");
    expect(result.outcome("Item/b").reason).toContain(reason);
  });
});

test("a denied write warns under WarnIfInsufficientAccess", async () => {
  const world = Object.assign(new World(), { before: failing("write", "a", new AccessDenied("read-only")) });
  const result = await apply(world, [Item("a", {}, { lifecycle: "WarnIfInsufficientAccess" })]);
  expect(result.ok).toBe(true);
  expect(result.warnings).toEqual([{ context: "memory", key: "Item/a", message: "access denied: read-only" }]);
});

test("an override by key wins over one by type, in either order", async () => {
  const result = await apply(new World(), [Item("a"), Item("b")], {
    lifecycleOverrides: { "Item/a": "Sync", Item: "Ignore" },
  });
  expect(statuses(result)).toEqual({ a: "created", b: "skipped" });
});

test.each([
  [{ Items: "Ignore" }, "--lifecycle-overrides Items matches no task. Did you mean Item?"],
  [{ Item: "ignore" }, expect.stringContaining('unknown lifecycle "ignore"')],
])("a bad override stops the run: %j", async (lifecycleOverrides, message) => {
  const world = new World();
  expect(messages(await apply(world, [Item("a")], { lifecycleOverrides }))).toEqual([message]);
  expect(world.calls).toEqual([]);
});

test("a phase presets lifecycles, for undeclared things too, and never wakes an ignored task", async () => {
  const world = new World().seed("back").seed("back-old").seed("front-old");
  const tasks = [Item("front"), Item("back"), Item("off", {}, { lifecycle: "Ignore" })];
  const result = await apply(world, tasks, { phase: "front", deletionMode: "all" });
  expect(statuses(result)).toEqual({
    front: "created",
    back: "unchanged",
    off: "skipped",
    "back-old": "skipped",
    "front-old": "deleted",
  });
  expect(messages(await apply(world, tasks, { phase: "rear" }))).toEqual([
    'unknown phase "rear". This config has: front',
  ]);
});
