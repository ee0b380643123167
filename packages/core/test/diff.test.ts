import { expect, test } from "vitest";
import { diffFields, diffValues, field, formatPath, z } from "../src/index.ts";
import { apply, Item, plan, statuses, World } from "./world.ts";

const differs = (rules, actual, desired) =>
  diffFields({ x: field(z.unknown(), rules) }, { x: desired }, { x: actual }).map(({ path }) => formatPath(path));

test.each([
  ["an omitted field", {}, "a", undefined, []],
  ["an omitted key", {}, { a: 1, b: 2 }, { a: 1 }, []],
  ["an omitted key in an exact map", { exact: true }, { a: 1, "b.c": 2 }, { a: 1 }, ['x["b.c"]']],
  ["null against a value", {}, "a", null, ["x"]],
  ["null against nothing", {}, undefined, null, []],
  ["a cleared key of a missing map", {}, undefined, { a: null }, []],
  ["an empty string against nothing", {}, undefined, "", []],
  ["an empty list against nothing", {}, undefined, [], []],
  ["an empty list against a full one", {}, ["a"], [], ["x"]],
  ["zero against nothing", {}, undefined, 0, ["x"]],
  ["a reordered list", {}, ["a", "b"], ["b", "a"], ["x[0]", "x[1]"]],
  ["a reordered set", { unordered: true }, ["a", "b"], ["b", "a"], []],
  ["a set with a repeated item", { unordered: true }, ["a", "b"], ["a", "a"], ["x"]],
  [
    "a set whose loose item fits twice",
    { unordered: true },
    [
      { a: 1, b: 1 },
      { a: 1, b: 2 },
    ],
    [{ a: 1 }, { a: 1, b: 1 }],
    [],
  ],
  ["equal bytes", {}, Buffer.from("a"), new Uint8Array([97]), []],
  ["other bytes", {}, Buffer.from("a"), Buffer.from("b"), ["x"]],
  ["another spelling", { normalize: (text) => text.toLowerCase() }, "TCP", "tcp", []],
  ["an instruction", { compare: false }, undefined, "a", []],
  ["a key that objects inherit", {}, {}, { constructor: "a" }, ["x.constructor"]],
])("%s", (_, rules, actual, desired, paths) => {
  expect(differs(rules, actual, desired)).toEqual(paths);
});

test("a change sits at the deepest path that holds it", () => {
  expect(diffValues({ ports: [{ n: 1 }] }, { ports: [{ n: 2 }] })).toEqual([
    { path: ["ports", 0, "n"], before: 1, after: 2 },
  ]);
});

test("a cleared field is shown, applied, and converges", async () => {
  const world = new World().seed("a", { value: "0.05" });
  const tasks = [Item("a", { value: null }, { lifecycle: "WarnIfInsufficientAccess" })];
  expect((await plan(world, tasks)).outcome("Item/a").changes).toEqual([{ path: ["value"], before: "0.05" }]);
  expect(statuses(await apply(world, tasks))).toEqual({ a: "updated" });
  expect((await plan(world, tasks)).changed).toBe(false);
});
