import { expect } from "vitest";
import { failures, succeeded } from "../../aws/account.ts";
import { LONG } from "../../effort.ts";
import { essence, missedRestarts, observe } from "./observe.ts";
import { dice, shapes } from "./random.ts";

/** Random configs, each with the state that an undisturbed run leaves at a new site. `nothing` is a destroy's. */
export async function undisturbed(world) {
  const { draw } = dice(0);
  const untouched = await world.site();
  const nothing = { state: essence(untouched, await observe(untouched)) };
  const build = async (shape) => {
    const site = await world.site();
    succeeded(await site.run("apply", shape));
    return { shape, state: essence(site, await observe(site), shape) };
  };
  const goals = await Promise.all(Array.from({ length: LONG ? 8 : 3 }, () => draw(shapes).then(build)));
  await world.clear();
  return { goals, nothing };
}

/** Runs to a goal, and checks the end state. A destroy is given the config `last`. */
export async function reach(site, goal, last, story, ...options) {
  const result = await (goal.shape ? site.run("prune", goal.shape, ...options) : site.run("destroy", last, ...options));
  expect(failures(result), story).toEqual([]);
  await expectState(site, goal, story);
}

export async function expectState(site, { shape, state }, story) {
  expect(essence(site, await observe(site), shape), story).toEqual(state);
  if (shape) expect(missedRestarts(site, shape), story).toEqual([]);
}

/** Waits for all, so that one failure neither hides the others nor leaves them running. */
export async function together(count, work) {
  const ends = await Promise.allSettled(Array.from({ length: count }, (_, index) => work(index)));
  const errors = ends.flatMap((end) => (end.status === "rejected" ? end.reason : []));
  if (errors.length > 0) throw new AggregateError(errors, `${errors.length} of ${count} sites failed`);
}

/** Counts what happened, for the suite's figures. */
export function tally() {
  const counts = {};
  const add = (...names) => {
    for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  };
  return { counts, add };
}
