import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { proofOf } from "../../src/apply/proof.ts";
import {
  configMap,
  crd,
  deployment,
  OWNER,
  object,
  ok,
  outcomeOf,
  service,
  useCluster,
  widget,
  withMeta,
} from "./support.ts";

const site = useCluster();
const pick = (...values) => fc.constantFrom(...values);
const GROUP = "proof.example.com";

const shape = fc.record({
  replicas: pick(undefined, 1, 2),
  image: pick("app:1", "app:2"),
  cpu: pick(undefined, 0.5, "500m", 1),
  args: pick(undefined, [], ["a"], ["a", "b"], ["b", "a"]),
  env: fc.shuffledSubarray([
    { name: "A", value: "1" },
    { name: "B", value: "" },
  ]),
  label: pick(undefined, "x", "y"),
  selector: pick({ a: "1" }, { a: "1", b: "2" }),
  data: pick({}, { k: "MQ==" }, { k: "Mg==" }, { k: "MQ==", l: "Mg==" }, { l: "Mg==", k: "MQ==" }),
});

const objectsOf = ({ replicas, image, cpu, args, env, label, selector, data }, namespace) =>
  [
    deployment("d", { replicas }, { image, args, env, resources: cpu && { limits: { cpu } } }),
    service("s", { selector }),
    object("v1", "Secret", "s", { data }),
    configMap("c", data),
    widget(GROUP, "w", { replicas, args, env, data }),
  ].map((each) =>
    withMeta(each, { namespace, labels: label && { label }, annotations: { [OWNER]: `${namespace}.app-inventory` } }),
  );

/** What anyone may do to a live object, under any manager's name. */
const LIVE_EDITS = {
  apply: (at, resource, edited, options) => at.client.apply(resource, edited, { ...options, force: true }),
  patch: (at, _, edited, options) => at.patch(edited, edited, options),
  async replace(at, resource, edited, options) {
    const { resourceVersion } = (await at.get(edited)).metadata;
    await at.client.replace(resource, withMeta(edited, { resourceVersion }), options);
  },
  async recreate(at, _, edited, options) {
    await at.remove(edited);
    await at.create(edited, options);
  },
  "drop labels": (at, _, edited, options) => at.patch(edited, { metadata: { labels: null } }, options),
  "add a label": (at, _, edited, options) => at.patch(edited, { metadata: { labels: { more: "1" } } }, options),
  "drop managers": (at, _, edited, options) => at.patch(edited, { metadata: { managedFields: [{}] } }, options),
  scale: (at, _, { spec }, options) =>
    at.patch(deployment("d"), { spec: { replicas: spec?.replicas ?? 3 } }, { ...options, subresource: "scale" }),
};

const step = fc.record({
  edits: fc.array(
    fc.record({
      shape,
      index: fc.nat(4),
      how: pick("manifest", "manifest", "both", ...Object.keys(LIVE_EDITS)),
      fieldManager: pick("tasks", "other"),
    }),
    { maxLength: 3 },
  ),
  // Without an apply, edits pile up on an old proof, and some undo others.
  thenApply: pick(true, true, false),
});

function stable({ metadata: { managedFields = [], ...metadata }, ...rest }) {
  const ours = managedFields.find(({ manager, operation }) => manager === "tasks" && operation === "Apply");
  return { ...rest, metadata, ours: ours?.fieldsV1 };
}

test("each verdict agrees with a server-side dry run, after random edits to manifests and live objects", async () => {
  const at = await site();
  await ok((await site()).apply([crd(GROUP)]));
  const { kubeconfig, requests } = await at.relay();
  const set = objectsOf((await fc.sample(shape, { seed: 1, numRuns: 1 }))[0], at.ns);
  await ok(at.apply(set));
  const resources = await Promise.all(set.map((each) => at.client.discovery.resolve(each)));
  const seen = { changed: 0, proven: 0, asked: 0 };

  const steps = await fc.sample(fc.noBias(step), { seed: 6, numRuns: 120 });
  for (const [turn, { edits, thenApply }] of steps.entries()) {
    for (const { shape, index, how, fieldManager } of edits) {
      const edited = objectsOf(shape, at.ns)[index];
      if (how === "manifest" || how === "both") set[index] = edited;
      await LIVE_EDITS[how === "both" ? "patch" : how]?.(at, resources[index], edited, { fieldManager });
    }
    const expected = await Promise.all(
      set.map(async (each, index) => {
        const result = await at.client.apply(resources[index], each, { force: true, dryRun: true });
        return isDeepStrictEqual(stable(result), stable(await at.get(each))) ? "unchanged" : "updated";
      }),
    );

    requests.length = 0;
    const result = await ok((thenApply ? at.apply : at.plan)(set, { forceConflicts: true, kubeconfig }));
    const verdicts = ["Deployment/d", "Service/s", "Secret/s", "ConfigMap/c", `Widget.${GROUP}/w`].map(
      (key) => outcomeOf(result, key).status,
    );
    expect(verdicts, `turn ${turn}: ${JSON.stringify(edits)}`).toEqual(expected);
    for (const [index, verdict] of verdicts.entries()) {
      const wasAsked = requests.some(({ url }) => url.includes(`/${resources[index].plural}/`) && /dryRun/.test(url));
      seen[verdict === "updated" ? "changed" : wasAsked ? "asked" : "proven"]++;
    }
  }
  // Otherwise the agreement could be of the server with itself.
  expect(seen.proven).toBeGreaterThan(200);
  expect(seen.changed).toBeGreaterThan(80);
  expect(seen.asked).toBeGreaterThan(0);
});

test("a proof does not depend on a secret's value", () => {
  const rules = { manager: "tasks", serverSide: true, guarded: true };
  const proofs = (make) =>
    ["one", "two"].map((value) => proofOf(make(value), withMeta(make(value, value), { uid: "u" }), rules));
  const ofSecret = proofs((value, added) => object("v1", "Secret", "s", { data: { value, ...(added && { added }) } }));
  const ofEnvironment = proofs((value) => deployment("d", {}, { env: [{ name: "PASSWORD", value }] }));
  for (const [first, second] of [ofSecret, ofEnvironment])
    expect([first, first === second]).toEqual([expect.any(String), true]);
  expect(proofOf(configMap("c", { a: "secret" }), configMap("c", { a: "rewritten" }), rules)).toBeUndefined();
});
