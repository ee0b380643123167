import { expect, test } from "vitest";
import { defineTask, destroy } from "../src/index.ts";
import { apply, configOf, World } from "./world.ts";

const NoOp = defineTask({ type: "NoOp", spec: {}, find: () => ({}), render: () => {} });

const shapes = {
  flat: (size) => Array.from({ length: size }, (_, n) => NoOp(`${n}`)),
  // Listed from its far end, so that any recursive walk would go 100,000 deep.
  chain: (size) =>
    Array.from({ length: size }, (_, n) => NoOp(`${n}`, {}, { dependsOn: n + 1 < size ? [`NoOp/${n + 1}`] : [] })),
};

async function cpuTime(shape, size) {
  const started = process.cpuUsage();
  expect((await apply(new World(), shapes[shape](size))).summary.unchanged).toBe(size);
  const { user, system } = process.cpuUsage(started);
  return user + system;
}

test.each(Object.keys(shapes))("100,000 tasks as a %s take time in proportion", async (shape) => {
  const small = await cpuTime(shape, 10_000);
  // Linear growth gives 10 and quadratic 100. The margin is for garbage collection.
  expect((await cpuTime(shape, 100_000)) / small).toBeLessThan(25);
});

test("destroy orders a chain of 100,000", async () => {
  expect((await destroy(configOf(new World(), shapes.chain(100_000)), { target: "direct" })).ok).toBe(true);
});
