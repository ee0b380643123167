import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "@taskwright/core";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
import { expect } from "vitest";
import { failures, succeeded, work } from "../../aws/account.ts";
import { LONG } from "../../effort.ts";
import { configMap, deployment } from "../../kube/support.ts";
import { dice, SEED } from "./random.ts";
import { expectState, reach, tally, together } from "./undisturbed.ts";

const THROTTLED = { ec2: "RequestLimitExceeded", s3: "SlowDown", kubernetes: "TooManyRequests" };

const FAULTS = {
  429: ({ system }) => ({ status: 429, code: THROTTLED[system], headers: { "retry-after": "1" } }),
  "5xx": (_, { pick }) => ({ status: pick([500, 502, 503, 504]), code: "InternalError" }),
  reset: () => "reset",
  goaway: () => "goaway",
  "lost reply": () => "lost",
  "half a reply": () => "cut",
  stall: () => sleep(1500),
};

/** Each site is built, changed and destroyed while a fifth of all requests are spoilt. No run may fail. */
export async function spoiltRequests(world, { goals, nothing }) {
  const { counts, add } = tally();
  await together(LONG ? 6 : 1, async (index) => {
    const random = dice(200 + index);
    const site = await world.site({ onS3: index % 2 === 0 });
    const [first, second] = [index, index + 1].map((n) => goals[n % goals.length]);
    site.gate.intercept = (call) => {
      add("requests");
      if (!random.chance(20)) return undefined;
      const names = Object.keys(FAULTS).filter((name) => name !== "goaway" || call.system === "kubernetes");
      const name = random.pick(names);
      add("spoilt", name);
      return FAULTS[name](call, random);
    };
    const patient = { maxTaskDuration: 240_000 };
    for (const [step, goal] of [first, second, nothing].entries()) {
      await reach(site, goal, second.shape, JSON.stringify({ SEED, index, step }), patient);
      add("runs");
    }
  });
  return counts;
}

/** The first write to each system is never answered, so the run has to give up on it by itself. */
export async function endlessStalls(world, { goals }) {
  await together(3, async (index) => {
    const site = await world.site({ onS3: true });
    const system = ["ec2", "s3", "kubernetes"][index];
    let stalls = 0;
    site.gate.intercept = (call) => (call.isWrite && call.system === system && stalls++ === 0 ? "stall" : undefined);
    await reach(site, goals[0], undefined, system, { maxTaskDuration: 240_000 });
    expect(stalls).toBeGreaterThan(1);
  });
}

/** Each kind of read fails for good in turn. With nothing to change, any write would come of taking that for absence. */
export async function failedReads(world, { goals: [goal] }) {
  const site = await world.site({ onS3: true });
  await reach(site, goal);
  const kindOf = ({ action }) => action.replace(/\d{12}|\?.*/g, "");
  const reads = new Set();
  site.gate.intercept = (call) => void (call.isWrite || reads.add(kindOf(call)));
  await site.run("prune", goal.shape, { target: "dryrun" });

  const { pick } = dice(300);
  const chosen = LONG ? [...reads] : [1, 2, 3].map(() => pick([...reads].sort()));
  for (const read of chosen) {
    const answer = pick([400, 403].map((status) => ({ status, code: "Unheard" })));
    const writes = [];
    site.gate.intercept = (call) => {
      if (call.isWrite && !/locks\/|-inventory|published\//.test(call.action)) writes.push(call.action);
      return !call.isWrite && kindOf(call) === read ? answer : undefined;
    };
    const result = await site.run("prune", goal.shape);
    expect([...work(result), ...writes], `${read}: ${failures(result)}`).toEqual([]);
    site.gate.intercept = () => undefined;
  }
  await reach(site, goal);
  return { reads: chosen.length };
}

/** The API server is killed at a write in mid-run, and starts again. */
export async function apiServerRestart(world, { goals }) {
  const site = await world.site();
  const goal = goals.find(({ shape }) => Object.keys(shape.apps).length > 0);
  let writes = 0;
  let restart;
  site.gate.intercept = async (call) => {
    if (call.system !== "kubernetes" || !call.isWrite || ++writes !== 3) return undefined;
    await new Promise((isDown) => {
      restart = world.plane.restartApiServer(isDown);
    });
  };
  const result = await site.run("prune", goal.shape);
  await restart;
  expect([restart !== undefined, failures(result)]).toEqual([true, []]);
  await expectState(site, goal);
}

/** A list's token expires between two pages, and a watch's version expires while the run waits for a Deployment. */
export async function expiredTokens(world) {
  const { gate, place } = await world.site();
  const { kubeconfig, namespace } = place;
  const maps = [..."abcdefgh"].map((name) => KubeObject(configMap(name)));
  const apply = (tasks) =>
    run({ name: "shop", contexts: [kubernetes({ kubeconfig, namespace }, tasks)] }, { target: "direct" });
  succeeded(await apply(maps));

  const expired = new Set();
  const GONE = { kind: "Status", status: "Failure", code: 410, reason: "Expired", message: "too old resource version" };
  const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
  const status = {
    ...counts,
    observedGeneration: 1,
    conditions: [
      { type: "Available", status: "True" },
      { type: "Progressing", status: "True", reason: "NewReplicaSetAvailable" },
    ],
  };
  gate.intercept = async (call) => {
    call.url = call.url.replace(/limit=\d+/, "limit=3");
    if (call.url.includes("continue=") && !expired.has("list")) {
      expired.add("list");
      return { status: 410, code: "Expired" };
    }
    if (!call.isWatch || expired.has("watch")) return undefined;
    expired.add("watch");
    // The change that the run waits for falls in the gap.
    const patch = ["--subresource=status", "--type=merge", "-p", JSON.stringify({ status })];
    await world.plane.kubectl(["-n", namespace, "patch", "deployment/web", ...patch]);
    return { status: 200, body: `${JSON.stringify({ type: "ERROR", object: GONE })}\n` };
  };
  const result = succeeded(await apply([...maps, KubeObject(deployment("web"), { wait: true, timeout: 30_000 })]));
  expect([[...expired].sort(), work(result)]).toEqual([["list", "watch"], [`created Deployment/${namespace}/web`]]);
}

/** The cluster's token is revoked at every third write, and each of AWS's keys is good for a few seconds. */
export async function expiringCredentials(world, { goals, nothing }) {
  const { counts, add } = tally();
  const site = await world.site({ onS3: true });
  const file = (name, text) => {
    writeFileSync(join(site.place.dir, name), text);
    return join(site.place.dir, name);
  };
  let generation = 0;
  const renew = () => {
    const Expiration = new Date(Date.now() + 2000).toISOString();
    const keys = { Version: 1, AccessKeyId: `key${++generation}`, SecretAccessKey: "testing", Expiration };
    return [file("token", `key${generation}`), file("keys", JSON.stringify(keys))];
  };
  const [tokenFile, keysFile] = renew();
  const AWS_CONFIG_FILE = file("aws-config", `[profile brief]\ncredential_process = cat ${keysFile}\n`);
  const env = { ...site.env, AWS_PROFILE: "brief", AWS_CONFIG_FILE };
  const kubeconfig = site.kubeconfigFor("brief", { tokenFile });
  const EXPIRED = {
    ec2: { status: 400, code: "RequestExpired" },
    s3: { status: 400, code: "ExpiredToken" },
    kubernetes: { status: 401, code: "Unauthorized" },
  };
  let renewedAt = Date.now();
  site.gate.intercept = ({ system, credential, isWrite }) => {
    if (isWrite && Date.now() - renewedAt > 400) {
      renew();
      renewedAt = Date.now();
    }
    if (credential === `key${generation}`) return undefined;
    add(`refused by ${system}`);
    return EXPIRED[system];
  };
  for (const goal of [goals[0], nothing]) await reach(site, goal, goals[0].shape, "", { env }, { kubeconfig });
  return counts;
}
