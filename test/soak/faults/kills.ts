import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { LONG } from "../../effort.ts";
import { pathsIn, storedAt } from "./observe.ts";
import { dice, SEED } from "./random.ts";
import { reach, tally, together } from "./undisturbed.ts";

// The run after a kill sits out the inventory's lock for 12 s, so many sites do that at once.
const [SITES, KILLS_EACH] = LONG ? [10, 20] : [4, 1];
export const KILLS = SITES * KILLS_EACH;

const SYSTEMS = ["ec2", "kubernetes", "root", "stores"];
/** About how many writes it takes to change one thing. A kill that is aimed past the last write is not counted. */
const WRITES_EACH = { ec2: 1, kubernetes: 1, root: 5, stores: 1 };

export async function kills(world, { goals, nothing }) {
  const { counts, add } = tally();
  await together(SITES, async (index) => {
    const { pick, upTo, chance } = dice(100 + index);
    const site = await world.site({ onS3: index % 2 === 1 });
    const keys = {};
    let at = nothing;
    let landed = 0;
    for (let round = 0; landed < KILLS_EACH && round < 3 * KILLS_EACH + 2; round++) {
      // Prunes and destroys need something to delete.
      if (at === nothing && chance(50)) {
        at = pick(goals);
        await reach(site, at);
      }
      const operation = at === nothing ? "apply" : pick(["apply", "prune", "prune", "destroy", "destroy"]);
      const aim = operation === "destroy" ? nothing : pick(goals.filter((goal) => goal !== at));
      const shape = aim.shape ?? at.shape;
      const system = SYSTEMS[(index + landed) % SYSTEMS.length];
      const things = differences(at.state[system], aim.state[system], operation);
      const point = { system, write: upTo(things * WRITES_EACH[system] + 1), arrives: chance(50) };
      const next = chance(40) ? aim : pick([...goals, nothing]);
      const story = JSON.stringify({
        SEED,
        index,
        round,
        operation,
        point,
        goals: [at, aim, next].map((goal) => goals.indexOf(goal)),
      });

      const wasKilled = await kill(site, operation, shape, point);
      if (wasKilled) landed++;
      add(
        ...(wasKilled
          ? ["landed", `${operation} at ${system}`, next === aim ? "same config" : "changed config"]
          : ["missed"]),
      );
      expect(halfWritten(site), story).toEqual([]);
      await expectKeysKept(site, keys, story);
      await reach(site, next, shape, story);
      await expectKeysKept(site, keys, story);
      at = next;
    }
  });
  return counts;
}

function differences(from, to, operation) {
  const names = new Set(Object.keys(operation === "apply" ? to : { ...from, ...to }));
  return [...names].filter((name) => !isDeepStrictEqual(from[name], to[name])).length;
}

/** Sends the CLI SIGKILL at its nth write to a system. A request in that moment still arrives, or is lost. */
async function kill(site, operation, shape, { system, write, arrives }) {
  const { gate, onS3, place } = site;
  const under = { root: place.root, stores: onS3 ? undefined : place.configBase }[system];
  const running = site.start(operation, shape, under ? { under, killAt: write } : {});
  let count = 0;
  gate.intercept = async (call) => {
    if (!call.isWrite || call.system !== (system === "stores" ? "s3" : system) || ++count < write) return undefined;
    await running.stop();
    return arrives ? undefined : { status: 500 };
  };
  const { exitCode, stdout, stderr } = await running.exited;
  await gate.drained();
  gate.intercept = () => undefined;
  expect(exitCode ?? 0, stdout + stderr).toBe(0);
  return exitCode === null;
}

function halfWritten({ place }) {
  const files = Object.entries(pathsIn(place.root)).filter(([path]) => /\/conf$|\/default\/shop-.$/.test(path));
  return files.filter(([, { text }]) => !text.endsWith(" end\n"));
}

/** A key or secret that was once stored never changes. */
async function expectKeysKept(site, keys, story) {
  const stored = await storedAt(site);
  expect(stored, story).toMatchObject(keys);
  for (const name of Object.keys(stored))
    if (/^(secrets|pki\/private)\/|\/ca\.json/.test(name)) keys[name] = stored[name];
}
