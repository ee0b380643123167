import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TryAgainLater, text } from "../src/index.ts";
import { apply, Item, plan, statuses, World } from "./world.ts";

const settings = { seed: 20270104, numRuns: 60 };
const rarely = (arbitrary, usual) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary });

const graphs = fc.array(
  fc.record({
    needs: fc.array(fc.record({ index: fc.nat(), by: fc.constantFrom("id", "value", "version", "dependsOn") }), {
      maxLength: 3,
    }),
    live: fc.constantFrom("converged", "missing", "drifted"),
    fault: rarely(fc.constantFrom("find", "write"), undefined),
    defers: rarely(fc.constantFrom("find", "write"), undefined),
    ticks: fc.nat(4),
    lifecycle: rarely(
      fc.constantFrom("Ignore", "WarnIfInsufficientAccess", "ExistsAndValidates", "ExistsAndWarnIfChanges"),
      "Sync",
    ),
    dropped: fc.boolean(),
  }),
  { minLength: 1, maxLength: 25, size: "max" },
);

const edgesOf = (graph, n) => (n === 0 ? [] : graph[n].needs.map(({ index, by }) => ({ index: index % n, by })));

function tasksOf(graph, lifecycles = false) {
  const tasks = [];
  for (const [n, { lifecycle }] of graph.entries()) {
    const edges = edgesOf(graph, n);
    const value = edges
      .filter(({ by }) => by !== "dependsOn")
      .reduce((all, { index, by }) => text`${all},${tasks[index].out[by]}`.map((long) => long.slice(-200)), `n${n}`);
    const dependsOn = edges.filter(({ by }) => by === "dependsOn").map(({ index }) => tasks[index]);
    tasks.push(Item(`${n}`, { value }, { dependsOn, lifecycle: lifecycles ? lifecycle : "Sync" }));
  }
  return tasks.reverse();
}

/** A world that once matched the graph, and has since drifted, lost things and gained leftovers. */
async function worldOf(graph) {
  const world = new World();
  await apply(world, tasksOf(graph));
  for (const [n, { live, dropped }] of graph.entries()) {
    if (live === "missing") world.rows.delete(`${n}`);
    if (live === "drifted") world.rows.get(`${n}`).value = "drifted";
    if (dropped) world.seed(`old-${n}`).seed(`foreign-${n}`, { owner: "other" });
  }
  world.calls = [];
  return world;
}

function disturb(graph, { faults, watch = () => {} }) {
  return async (step, name, ctx) => {
    const { fault, defers, ticks = 0 } = graph[name] ?? {};
    const done = watch(name);
    for (let n = 0; n < ticks; n++) await tick();
    done?.();
    if (defers === step && ctx.attempt === 1) throw new TryAgainLater("later");
    if (faults.includes(step) && fault === step) throw new Error("broken");
  };
}

test("order and the cap hold, and each task ends once, in the state that its dependencies call for", () =>
  fc.assert(
    fc.property(graphs, fc.integer({ min: 1, max: 6 }), async (graph, concurrency) => {
      const world = await worldOf(graph);
      let [active, most] = [0, 0];
      const watch = () => {
        most = Math.max(most, ++active);
        return () => active--;
      };
      world.before = disturb(graph, { faults: ["find", "write"], watch });
      const running = apply(world, tasksOf(graph), { concurrency, deletionMode: "ignore" });

      const ended = new Map();
      for await (const { type, key, status } of running) {
        const n = Number(key?.slice("Item/".length));
        if (type !== "start" && type !== "outcome") continue;
        const before = edgesOf(graph, n).map(({ index }) => ended.get(index));
        expect(before).not.toContain(undefined);
        expect(ended.has(n)).toBe(false);
        if (type === "start") continue;
        ended.set(n, status);
        expect(status === "blocked").toBe(before.some((each) => each === "failed" || each === "blocked"));
        if (status === "failed") expect(graph[n].fault).toBeDefined();
      }
      expect(ended.size).toBe(graph.length);
      expect(Object.values((await running).summary).reduce((a, b) => a + b)).toBe(graph.length);
      expect(most).toBeLessThanOrEqual(concurrency);
    }),
    settings,
  ));

test("the dry run writes nothing and predicts the apply", () =>
  fc.assert(
    fc.property(graphs, fc.boolean(), fc.constantFrom("immediate", "all"), async (graph, troubled, deletionMode) => {
      const world = await worldOf(graph);
      world.before = disturb(graph, { faults: troubled ? ["find"] : [] });
      const tasks = tasksOf(graph, troubled);
      const planned = await plan(world, tasks, { deletionMode });
      expect(world.writes).toEqual([]);
      const applied = statuses(await apply(world, tasks, { deletionMode }));

      // A value that is known only after apply may turn out to be the old one.
      const certain = planned.outcomes.every(
        ({ status, changes }) => status === "created" || changes.every(({ after }) => typeof after === "string"),
      );
      if (certain) expect(applied).toEqual(statuses(planned));
      else if (planned.ok) {
        const allowed = (status) =>
          status === "updated" || status === "skipped" ? expect.toBeOneOf([status, "unchanged"]) : status;
        expect(applied).toEqual(
          Object.fromEntries(Object.entries(statuses(planned)).map(([name, status]) => [name, allowed(status)])),
        );
      }
    }),
    settings,
  ));

test("after any failures one clean apply converges, a second changes nothing, and foreign things survive", () =>
  fc.assert(
    fc.property(graphs, async (graph) => {
      const world = await worldOf(graph);
      const options = { deletionMode: "all" };
      world.before = disturb(graph, { faults: ["find", "write"] });
      await apply(world, tasksOf(graph), options);
      world.before = () => {};
      expect((await apply(world, tasksOf(graph), options)).ok).toBe(true);

      world.calls = [];
      expect((await apply(world, tasksOf(graph), options)).summary.unchanged).toBe(graph.length);
      expect(world.writes).toEqual([]);
      expect([...world.rows.keys()].sort()).toEqual(
        graph.flatMap(({ dropped }, n) => (dropped ? [`${n}`, `foreign-${n}`] : `${n}`)).sort(),
      );
    }),
    settings,
  ));
