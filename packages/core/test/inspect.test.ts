import { expect, test } from "vitest";
import { didYouMean, inspect } from "../src/index.ts";
import { configOf, eventsOf, Item, World } from "./world.ts";

const a = Item("a", { value: "new" });
const tasks = [Item("b", { value: a.out.id }), a];

test("the graph comes without a look at any task", async () => {
  const world = new World();
  const [graph] = await eventsOf(inspect(configOf(world, tasks)));
  expect(graph.tasks).toEqual([
    { context: "memory", key: "Item/a", needs: [] },
    { context: "memory", key: "Item/b", needs: [0] },
  ]);
  expect(world.calls).toEqual([]);
});

test("outputs are the present ones, not those that an apply would give", async () => {
  const world = new World().seed("a", { value: "old" });
  const result = await inspect(configOf(world, tasks), { outputs: true });
  expect(result.outputs("memory:Item/a")).toMatchObject({ id: "id-1", value: "old" });
  expect(result.outputs("Item/b")).toEqual({});
  expect(world.writes).toEqual([]);
});

test.each([
  ["dierct", ". Did you mean direct?"],
  ["LOCAL", ". Did you mean local?"],
  ["terraform", ""],
])("the suggestion for %s", (given, hint) => {
  expect(didYouMean(given, ["dryrun", "direct", "local"])).toBe(hint);
});
