import * as fc from "fast-check";
import { type Bench, script } from "../bench.ts";
import { TENFOLD } from "../results.ts";

const WORK = "1,000 sleeping tasks";
const PATH = "the critical path";
const INSIDE = "run() alone";

/** Each task sleeps 10 to 100 ms, and needs up to three of the `size / 5` before it. */
async function randomGraph(size: number, seed: number) {
  const draw = fc.record({
    ms: fc.integer({ min: 10, max: 100 }),
    steps: fc.uniqueArray(fc.integer({ min: 1, max: size / 5 }), { maxLength: 3 }),
  });
  const ends: number[] = [];
  const graph = (await fc.sample(fc.noBias(draw), { seed, numRuns: size })).map(({ ms, steps }, index) => {
    const needs = steps.map((step) => index - step).filter((need) => need >= 0);
    ends.push(ms + Math.max(0, ...needs.map((need) => ends[need])));
    return { ms, needs };
  });
  return { graph, seconds: Math.max(...ends) / 1000 };
}

export async function executor(bench: Bench) {
  const { results } = bench;
  const [normal, large] = [await randomGraph(1000, 1), await randomGraph(10_000, 1)];
  const command = async ({ graph }) =>
    script("sleepers.js", await bench.scratch.write("graph.json", JSON.stringify(graph)));
  for (const { withSlow } of bench.rounds()) {
    results.add(WORK, INSIDE, { seconds: Number(await bench.time(WORK, "tasks", await command(normal))) });
    if (withSlow) await bench.time(WORK, TENFOLD, await command(large));
  }
  results.add(WORK, PATH, { seconds: normal.seconds });
  const value = results.median(WORK, INSIDE) / normal.seconds;
  return [{ name: `${WORK}: ${INSIDE}, times ${PATH}`, value, atMost: 1.1 }, ...results.tenfold(WORK)];
}
