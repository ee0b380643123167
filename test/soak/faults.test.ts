import { afterEach, beforeAll, expect, test } from "vitest";
import { LONG } from "../effort.ts";
import { KILLS, kills } from "./faults/kills.ts";
import {
  apiServerRestart,
  endlessStalls,
  expiredTokens,
  expiringCredentials,
  failedReads,
  spoiltRequests,
} from "./faults/network.ts";
import { ownership } from "./faults/ownership.ts";
import { handovers, races } from "./faults/races.ts";
import { undisturbed } from "./faults/undisturbed.ts";
import { useWorld } from "./faults/world.ts";

const world = useWorld();
const timeout = LONG ? 1_200_000 : 300_000;
let known;
beforeAll(async () => {
  known = await undisturbed(world);
});
afterEach(() => world.clear());

/** Runs a scenario, and prints its figures. */
async function play(scenario) {
  const figures = await scenario(world, known);
  if (figures) console.log(scenario.name, JSON.stringify(figures, Object.keys(figures).sort()));
  return figures;
}

test("after a SIGKILL at a random write, the next run ends as an undisturbed one", { timeout }, async () => {
  expect((await play(kills)).landed).toBe(KILLS);
});
test("runs converge with no duplicate when a fifth of the requests is spoilt", { timeout }, () => play(spoiltRequests));
test("a failed read is never taken for missing", { timeout }, () => play(failedReads));
test("a run outlives its credentials", { timeout }, () => play(expiringCredentials));
test("a run outlives a restart of the API server", { timeout }, () => play(apiServerRestart));
test.runIf(LONG)("a request that is never answered is given up and sent again", { timeout }, () => play(endlessStalls));
test("runs that start together never interleave their writes", { timeout }, () => play(races));
test("what is replaced or handed over during a destroy survives", { timeout }, () => play(handovers));
test("nothing foreign, shared or declared is deleted, and a run does what its dry run said", { timeout }, () =>
  play(ownership),
);
test("an expired list token or watch is started again", { timeout }, () => play(expiredTokens));
