import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { failures } from "../../aws/account.ts";
import { LONG } from "../../effort.ts";
import { observe, tagOf } from "./observe.ts";
import { dice, SEED } from "./random.ts";
import { expectState, reach, tally, together } from "./undisturbed.ts";

/** A whole run takes the config base's lock first, so each of the other locks is also tried alone. */
const SCOPES = [undefined, "kubernetes", "nodeup", "cloudup"];
/** The state directory must exist to hold the lock, and the inventory is its own lock. */
const LOCKING =
  /locks|\/lock-|\.staging|^\S+ (mkdir|chmod)\S* \S+\/(var\/lib|base)(\/taskwright)?$|-inventory|\/configmaps\?/;

/** Three processes with different configs start at once. Each one's writes must form one unbroken stretch. */
export async function races(world, { goals }) {
  const { counts, add } = tally();
  await together(LONG ? 4 : 2, async (index) => {
    const { upTo } = dice(400 + index);
    const site = await world.site({ onS3: index % 2 === 0 });
    // The first race starts from nothing, where a second creation would be a duplicate.
    const scopes = LONG
      ? SCOPES
      : [
          [undefined, "nodeup"],
          [undefined, "kubernetes"],
        ][index];
    for (const only of scopes) {
      const story = JSON.stringify({ SEED, index, only });
      const first = upTo(goals.length);
      const rivals = [0, 1, 2].map((n) => goals[(first + n) % goals.length]);
      writeFileSync(site.log, "");
      site.gate.intercept = ({ isWrite, credential, action }) => {
        if (isWrite) appendFileSync(site.log, `${credential} ${action}\n`);
      };
      const flags = only ? ["--only", only] : [];
      const start = ({ shape }, n) =>
        site.start("prune", shape, { name: `run${n}`, flags, under: site.place.dir }).exited;
      const ends = await Promise.all(rivals.map(start));
      site.gate.intercept = () => undefined;
      for (const { exitCode, stdout, stderr } of ends) expect(exitCode, story + stdout + stderr).toBe(0);

      const writes = readFileSync(site.log, "utf8")
        .split("\n")
        .filter((line) => line && !LOCKING.test(line));
      const turns = writes.map((line) => line.split(" ")[0]).filter((run, at, all) => run !== all[at - 1]);
      expect(turns, `${story}\n${writes.join("\n")}`).toEqual([...new Set(turns)]);
      add("races", ...(turns.length > 1 ? ["with several writers"] : []));
      if (ends.some(({ stderr }) => /held by|another run/.test(stderr))) add("with a wait reported");
      if (!only) await expectState(site, rivals[turns.at(-1).at(-1)], story);
    }
    await reach(site, goals[0]);
  });
  return counts;
}

/** Once a destroy has listed what it owns, one thing in each system gets another owner or is replaced. */
export async function handovers(world, { goals }) {
  const site = await world.site();
  const { client } = world;
  const { namespace, root } = site.place;
  await reach(site, goals[0]);
  const before = await observe(site);
  const vpcId = Object.keys(before.cloud).find((id) => tagOf(before.cloud[id], "task") === "Vpc/main");
  const theirs = { apiVersion: "v1", kind: "Secret", metadata: { name: "shop", namespace } };
  const secrets = await client.discovery.resolve(theirs);
  const password = join(root, "etc/shop/password");

  let handedOver;
  let replaced;
  site.gate.intercept = async ({ system, isWrite, method, url }) => {
    if (system === "ec2" && isWrite) {
      const Tags = [{ Key: "taskwright:owner", Value: "heir/cloudup" }];
      handedOver ??= site.ec2.createTags({ Resources: [vpcId], Tags });
      await handedOver;
    }
    if (method === "DELETE" && url.includes("/secrets/shop")) {
      replaced ??= client.delete(secrets, theirs.metadata).then(() => client.create(secrets, theirs));
      await replaced;
    }
  };
  const running = site.run("destroy", goals[0].shape);
  for await (const { type } of running) {
    if (type !== "start") continue;
    rmSync(password);
    mkdirSync(password);
    break;
  }
  const result = await running;
  const after = await observe(site);
  const survivors = [
    after.cloud[vpcId]?.VpcId,
    after.objects["Secret/shop"]?.metadata.uid,
    after.paths["/etc/shop/password"],
  ];
  expect(survivors, failures(result).join("\n")).toEqual([
    vpcId,
    (await replaced).metadata.uid,
    { mode: expect.any(String) },
  ]);
}
