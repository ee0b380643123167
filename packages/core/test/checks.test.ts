import { expect, test } from "vitest";
import { defineConfig, defineTask, run, secret, z } from "../src/index.ts";
import { apply, Item, memory, messages, plan, World } from "./world.ts";

const Unrendered = defineTask({ type: "Unrendered", spec: {}, find: () => undefined, render: { other: () => {} } });
const Nested = defineTask({
  type: "Nested",
  spec: { port: z.number(), rule: z.strictObject({ from: z.string(), to: z.number().optional() }).optional() },
  checkSpec({ spec }) {
    if (spec.port < 0) throw new Error("port must not be negative");
  },
  find: () => undefined,
  render: () => {},
});
const source = Item("source");
const loop = {};
loop.self = loop;

test.each([
  [
    "a duplicate key",
    [Item("a", {}, { source: "one.yaml:1" }), Item("a", {}, { source: "two.yaml:7" })],
    "Item/a (two.yaml:7): declared twice in memory, first at one.yaml:1",
  ],
  [
    "a cycle",
    [
      Item("a", {}, { dependsOn: ["Item/b"] }),
      Item("b", {}, { dependsOn: ["Item/c"] }),
      Item("c", {}, { dependsOn: ["Item/b"] }),
    ],
    "dependency cycle: Item/b → Item/c → Item/b",
  ],
  [
    "an undeclared reference",
    [Item("a", { value: Item("ghost").out.id })],
    "Item/a: needs Item/ghost, which is in no context of this config",
  ],
  [
    "an unknown key",
    [Item("a", {}, { dependsOn: ["Item/ghost"] })],
    "Item/a: needs Item/ghost, which is in no context",
  ],
  [
    "an undefined dependency",
    [Item("a", {}, { dependsOn: [undefined] })],
    "Item/a: depends on something that is not a task",
  ],
  ["a mistyped field", [Item("a", { valeu: "x" })], 'Item/a: unknown field "valeu". Item has: value, zone'],
  ["a mistyped option", [Item("a", {}, { lifeCycle: "Ignore" })], 'Item/a: unknown option "lifeCycle"'],
  ["a wrong type", [Item("a", { value: 3 })], "Item/a: value: Invalid input: expected string, received number"],
  ["a missing field", [Nested("a", {})], "Nested/a: port is required"],
  ["fields that do not fit", [Nested("a", { port: -1 })], "Nested/a: port must not be negative"],
  [
    "a bad value beside a reference",
    [source, Nested("a", { port: 1, rule: { from: source.out.id, to: "x" } })],
    "Nested/a: rule.to: Invalid input",
  ],
  [
    "a mistyped key beside a reference",
    [source, Nested("a", { port: 1, rule: { from: source.out.id, ot: 1 } })],
    'Nested/a: rule: Unrecognized key: "ot"',
  ],
  ["a spec that contains itself", [Item("a", { value: loop })], "Item/a: value contains itself"],
  ["a missing renderer", [Unrendered("a")], "Unrendered/a: Unrendered has no renderer for the memory target"],
  [
    "a rename that the type cannot do",
    [Nested("a", { port: 1 }, { renamedFrom: "b" })],
    "Nested does not support renamedFrom",
  ],
  [
    "a rename from a declared task",
    [Item("a", {}, { renamedFrom: "bystander" })],
    "is renamed from Item/bystander, which is still declared",
  ],
  ["a list among the tasks", [[Item("a")]], "memory: item 2 of its tasks is not a task but a list"],
])("%s gives one message, and nothing is read or written", async (_, tasks, message) => {
  const world = new World();
  const result = await apply(world, [Item("bystander"), ...tasks]);
  expect(messages(result)).toEqual([expect.stringContaining(message)]);
  expect(result.ok).toBe(false);
  expect(world.calls).toEqual([]);
});

test("all bad specs are reported at once", async () => {
  expect(messages(await plan(new World(), [Item("a", { value: 1 }), Item("b", { zone: 2 })]))).toHaveLength(2);
});

test.each([
  [{ target: "aws" }, 'unknown target "aws". This config has: dryrun, direct, memory'],
  [{ only: ["Item/b"] }, "--only Item/b matches no task"],
  [{ replace: ["Item"] }, "takes a whole key"],
  [{ concurrency: 0 }, "concurrency must be a whole number"],
  [{ maxTaskDuration: Number.NaN }, "must be above zero"],
  [{ deletionMode: "prune" }, 'unknown deletion mode "prune"'],
])("the options %j are refused", async (options, message) => {
  const world = new World();
  expect(messages(await apply(world, [Item("a")], options))).toEqual([expect.stringContaining(message)]);
  expect(world.calls).toEqual([]);
});

test("a dry run records a task that has no renderer, and warns that the apply would fail", async () => {
  const result = await plan(new World(), [Unrendered("a")]);
  expect(result.summary.created).toBe(1);
  expect(result.warnings[0].message).toContain("an apply would fail");
});

test("a reference to a task that two other contexts hold is ambiguous", async () => {
  const world = new World();
  const contexts = [
    memory({ world, name: "x" }, [source]),
    memory({ world, name: "y" }, [source]),
    memory({ world }, [Item("a", { value: source.out.id })]),
  ];
  expect(messages(await run({ name: "test", contexts }))).toEqual(["Item/a: needs Item/source, which is in x and y"]);
});

test.each([
  [() => defineConfig({ name: "a b", contexts: [] }), "the config needs a name"],
  [() => defineConfig({ name: "a", contexts: [Item("a")] }), "contexts[0] is not a context"],
  [() => defineConfig({ name: "a", contexts: [memory({}, []), memory({}, [])] }), 'two contexts are named "memory"'],
  [() => memory([Item("a")]), "takes its options and then a list of tasks"],
  [() => Item({ value: "x" }), "Item needs a name"],
  [() => source.out.idd, 'Item/source has no output "idd". It has: id, version'],
  [() => `${source.out.id}`, "Item/source.out.id cannot go in a plain string"],
  [() => JSON.stringify({ password: secret("x") }), "(secret) cannot go in JSON.stringify"],
  [() => secret(undefined), "Is an environment variable not set?"],
  [() => defineTask({ type: "T", spec: z.object({}), find() {}, render() {} }), "must give a schema for each field"],
])("a slip in the config throws where it is made: %#", (slip, message) => {
  expect(slip).toThrow(message);
});
