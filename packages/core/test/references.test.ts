import { expect, test } from "vitest";
import { defineTask, derive, run, text, UNKNOWN, z } from "../src/index.ts";
import { apply, Item, memory, plan, statuses, World } from "./world.ts";

test("a reference is a value and a dependency, in strings and across contexts", async () => {
  const [here, there] = [new World(), new World()];
  const a = Item("a");
  const tasks = [
    Item("plain", { value: a.out.id }),
    Item("text", { value: text`https://${a.out.id}:${443}/\n` }),
    Item("mapped", { value: a.out.id.map((id) => id.toUpperCase()) }),
    Item("json", { value: derive({ ids: [a.out.id] }, JSON.stringify) }),
  ];
  const contexts = [memory({ world: here, name: "here" }, tasks), memory({ world: there }, [a])];
  const result = await run({ name: "test", contexts }, { target: "direct" });

  expect(tasks.map((task) => result.outputs(task).value)).toEqual([
    "id-1",
    "https://id-1:443/\n",
    "ID-1",
    '{"ids":["id-1"]}',
  ]);
});

test("a dry run plans the dependents of what does not exist yet, and still sees their other drift", async () => {
  const world = new World().seed("b", { value: "old", needs: ["x"] });
  const a = Item("a");
  const result = await plan(world, [a, Item("b", { value: text`${a.out.id}!`, needs: ["y"] })]);
  expect(result.outcome("Item/b").changes).toEqual([
    { path: ["value"], before: "old", after: UNKNOWN },
    { path: ["needs", 0], before: "x", after: "y" },
  ]);
  expect(result.outputs(a)).toEqual({});
});

test("an update keeps stable outputs known, predicts changed ones, and makes volatile ones unknown", async () => {
  const world = new World()
    .seed("a", { value: "old" })
    .seed("id", { zone: "id-1" })
    .seed("value", { value: "old" })
    .seed("version", { value: "v1" });
  const a = Item("a", { value: "new" });
  const result = await plan(world, [
    a,
    Item("id", { zone: a.out.id }),
    Item("value", { value: a.out.value }),
    Item("version", { value: a.out.version }),
  ]);
  expect(statuses(result)).toEqual({ a: "updated", id: "unchanged", value: "updated", version: "updated" });
  expect(result.outcome("Item/value").changes[0].after).toBe("new");
  expect(result.outcome("Item/version").changes[0].after).toBe(UNKNOWN);
});

test("a find that needs an unknown value is planned as a creation, with the spec's defaults", async () => {
  const Child = defineTask({
    type: "Child",
    spec: { parent: z.string().startsWith("id-"), size: z.number().default(8) },
    find: (_, { spec }) => ({ parent: spec.parent.trim(), size: 1 }),
    render: () => {},
  });
  const a = Item("a");
  expect((await plan(new World(), [a, Child("c", { parent: a.out.id })])).outcome("Child/c")).toMatchObject({
    status: "created",
    changes: [
      { path: ["parent"], after: UNKNOWN },
      { path: ["size"], after: 8 },
    ],
  });
  const result = await apply(new World(), [a, Child("c", { parent: a.out.version })]);
  expect(result.outcome("Child/c")).toMatchObject({
    status: "failed",
    written: false,
    reason: expect.stringContaining("parent: "),
  });
});

test("an output without a value blocks its user, rather than meaning don't care", async () => {
  const a = Item("a");
  const result = await apply(new World(), [a, Item("b", { value: a.out.value })]);
  expect(result.outcome("Item/b")).toMatchObject({
    status: "blocked",
    reason: "needs the output value of Item/a, which has no value",
  });
});

test("--only writes the chosen tasks, reads those whose outputs they use, and leaves the rest alone", async () => {
  const world = new World().seed("a", { value: "drifted" });
  const a = Item("a", { value: "x" });
  const tasks = [a, Item("b", { value: a.out.value }, { dependsOn: ["Item/c"] }), Item("c")];
  const result = await apply(world, tasks, { only: ["Item/b"] });
  expect(statuses(result)).toEqual({ a: "skipped", b: "created", c: "skipped" });
  expect(world.calls).toEqual(["find a", "find b", "write b"]);
  expect(world.rows.get("b").value).toBe("drifted");

  const blocked = await apply(new World(), tasks, { only: ["Item/b"] });
  expect(blocked.outcome("Item/b").reason).toContain("left out by --only, and does not exist");
});

test.each([
  [["Item"], 3],
  [["memory"], 3],
  [["Item/web-*"], 2],
  [["memory:Item/web-1"], 1],
  [["Item/etc/a.b", "Item/web-2"], 2],
])("the selectors %j choose %i tasks", async (only, count) => {
  const result = await plan(new World(), [Item("web-1"), Item("web-2"), Item("/etc/a.b")], { only });
  expect(result.summary.created).toBe(count);
});

test.each(["Cert", "Cert/web", "Cert.example.com/web"])("a qualified type answers to %s", async (selector) => {
  const Cert = defineTask({ type: "Cert.example.com", spec: {}, find: () => undefined, render: () => {} });
  expect((await plan(new World(), [Cert("web")], { only: [selector] })).summary.created).toBe(1);
});
