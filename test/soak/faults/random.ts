import { hash } from "node:crypto";
import * as fc from "fast-check";

export const SEED = Number(process.env.SOAK_SEED ?? 1);

/** Seeded choices. Each stream has a number of its own, so that streams which run together do not disturb each other. */
export function dice(stream: number) {
  let throws = 0;
  const next = () => hash("sha256", `${SEED}/${stream}/${throws++}`, "buffer").readUInt32BE();
  const draw = async (arbitrary) => (await fc.sample(fc.noBias(arbitrary), { seed: next(), numRuns: 1 }))[0];
  const upTo = (max) => (next() % max) + 1;
  return {
    draw,
    upTo,
    pick: (choices) => choices[upTo(choices.length) - 1],
    chance: (percent) => upTo(100) <= percent,
  };
}

/** Which of a few things are declared, and in which of two revisions. */
const revisions = (values = [1, 2]) =>
  fc
    .tuple(...["a", "b"].map((name) => fc.tuple(fc.constant(name), fc.constantFrom(undefined, ...values))))
    .map((pairs) => Object.fromEntries(pairs.filter(([, value]) => value)));

/** All that varies between two configs. */
export const shapes = fc.record({
  tags: revisions(["1", "2"]),
  subnets: revisions(),
  routes: revisions([1]),
  ports: revisions(),
  dhcp: fc.boolean(),
  address: fc.boolean(),
  key: fc.boolean(),
  volume: fc.boolean(),
  stored: revisions(),
  apps: revisions(),
  widget: fc.constantFrom(false, false, false, true),
  environment: revisions(["1", "2"]),
  files: revisions(),
  services: revisions(),
  names: revisions(),
  identity: fc.boolean(),
});
