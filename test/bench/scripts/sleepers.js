// Runs a graph of sleeping tasks, and prints how long the run took: `sleepers.js GRAPH.json`.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineContext, defineTarget, defineTask, run, z } from "@taskwright/core";

const Sleep = defineTask({
  type: "Sleep",
  spec: { ms: z.number() },
  find: () => undefined,
  render: (_, { spec }) => sleep(spec.ms, spec),
});
const bedroom = defineContext({ kind: "bedroom", targets: [defineTarget({ name: "bed" })], services: () => ({}) });

const graph = JSON.parse(readFileSync(process.argv[2], "utf8"));
const tasks = graph.map(({ ms, needs }, index) =>
  Sleep(`${index}`, { ms }, { dependsOn: needs.map((need) => `Sleep/${need}`) }),
);
const config = { name: "sleepers", contexts: [bedroom({}, tasks)] };
const started = performance.now();
const { summary } = await run(config, { target: "direct", concurrency: tasks.length });
console.log((performance.now() - started) / 1000);
process.exitCode = summary.created === tasks.length ? 0 : 1;
