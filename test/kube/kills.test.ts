import { kubernetesEvent } from "@taskwright/kubernetes";
import { startProcess } from "@taskwright/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ok, until, useCluster } from "../../packages/kubernetes/test/applier/support.ts";
import { BIN, configMap, crd, deployment, documents, namespaceNamed, OWNER, object } from "./support.ts";

const site = useCluster();
const inventory = "app-inventory";

function objectsOf({ ns }, ...names) {
  const group = `${ns}.example.com`;
  const own = (name) => [
    configMap(name),
    deployment(name),
    object(`${group}/v1`, "Widget", name),
    object("rbac.authorization.k8s.io/v1", "ClusterRole", `${ns}_${name}`),
  ];
  return [namespaceNamed(ns), crd(group), ...names.flatMap(own)];
}

/** Runs the command, and sends it SIGKILL as it makes a write. That write either still reaches the server, or is lost. */
async function kill(at, args, input, { write, arrives }) {
  let count = 0;
  const { kubeconfig } = await at.relay(async ({ isWrite }) => {
    if (!isWrite || ++count < write) return undefined;
    await running.stop();
    return arrives ? undefined : { code: 500 };
  });
  const flags = ["--kubeconfig", kubeconfig, "-n", at.ns, "--inventory", inventory];
  const running = startProcess(process.execPath, [BIN, "kube", ...args, ...flags], { input: documents(input) });
  expect(await running.exited).toMatchObject({ exitCode: null });
}

/** The names of all objects with the site's mark, as kubectl finds them. */
async function marked(at) {
  const kinds = "namespaces,crds,clusterroles,configmaps,deployments";
  const widgets = (await at.get(crd(`${at.ns}.example.com`))) ? `,widgets.${at.ns}.example.com` : "";
  const { items } = JSON.parse((await at.kubectl(["get", kinds + widgets, "-o", "json"])).stdout);
  return namesOf(items.filter(({ metadata }) => metadata.annotations?.[OWNER] === `${at.ns}.${inventory}`));
}

const namesOf = (objects) => objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`).sort();

/** How many writes each operation makes at least, so that every kill lands. */
const WRITES = { apply: 13, prune: 9, destroy: 11 };

const random = [];
for (const [seed, [operation, max]] of Object.entries(WRITES).entries()) {
  const point = { write: fc.integer({ min: 1, max }), arrives: fc.boolean(), isDestroyed: fc.boolean() };
  for (const each of await fc.sample(fc.noBias(fc.record(point)), { seed, numRuns: 3 }))
    random.push({ operation, ...each });
}
// The inventory's Namespace is the one object that exists before it can be listed.
const beforeListing = { operation: "apply", write: 3, arrives: false, isDestroyed: true };

// Each has to sit out a dead lock, so they do that together.
test("a kill at any write leaves no orphan, and its lock frees within 15 s", async () => {
  const killed = [];
  for (const point of [beforeListing, ...random]) {
    const at = await site({ create: false });
    const { operation } = point;
    if (operation !== "apply") await ok(at.apply(objectsOf(at, "a", "b")));
    const input = { apply: objectsOf(at, "a", "b"), prune: objectsOf(at, "a", "c"), destroy: [] }[operation];
    await kill(at, [operation === "destroy" ? "destroy" : "apply"], input, point);
    killed.push({ at, point });
  }

  const locked = await site();
  await kill(locked, ["apply"], [configMap("a")], { write: 2, arrives: false });
  const killedAt = performance.now();
  const next = locked.apply([configMap("a")]);
  const freed = until(next, (event) => kubernetesEvent(event)?.status === "Finished").then(() => performance.now());

  await Promise.all(
    killed.map(async ({ at, point }) => {
      const wanted = point.isDestroyed ? [] : objectsOf(at, "a", "d");
      await ok(point.isDestroyed ? at.destroy() : at.apply(wanted));
      await expect.poll(() => marked(at), { timeout: 30_000, message: JSON.stringify(point) }).toEqual(namesOf(wanted));
    }),
  );
  await ok(next);
  expect((await freed) - killedAt).toBeGreaterThan(8000);
  expect((await freed) - killedAt).toBeLessThan(15_000);
});
