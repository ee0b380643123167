import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  listInventories,
  manifests,
  manifestsFrom,
  objectKey,
  PolicyRefusal,
  parseObjectKey,
  readInventory,
  writeInventoryTemplate,
} from "../../src/index.ts";
import { decode, encode } from "../../src/inventory/format.ts";
import {
  annotated,
  configMap,
  deployment,
  errorsOf,
  eventsOf,
  OWNER,
  object,
  ok,
  outcomeOf,
  secretOf,
  service,
  statuses,
  until,
  useCluster,
  withMeta,
} from "./support.ts";

const site = useCluster();
const LOCK = "taskwright/lock";
const template = (name, id, data = {}) =>
  withMeta(configMap(name, data), { labels: { "cli-utils.sigs.k8s.io/inventory-id": id } });
const role = (name) => object("rbac.authorization.k8s.io/v1", "Role", name);
const lockOf = async (at) => (await at.inventory()).metadata.annotations?.[LOCK];

test("keys and stored entries round-trip for any object", async () => {
  const id = fc.record({
    group: fc.constantFrom("", "apps", "core", "rbac.authorization.k8s.io", "a.example.com"),
    kind: fc.constantFrom("Role", "Deployment", "Event", "Widget"),
    namespace: fc.constantFrom("", "shop"),
    name: fc.string({ unit: fc.constantFrom(..."ab_:.@ é-"), minLength: 1, maxLength: 300 }),
  });
  const property = fc.property(fc.array(id), (ids) => {
    const listed = new Map(ids.map((each) => [objectKey(each), { ...each }]));
    for (const [key, each] of listed) expect(parseObjectKey(key)).toEqual(each);
    const stored = encode({ listed, proofs: new Map() });
    expect(decode({ ...configMap("i"), ...stored }).listed).toEqual(listed);
    // By the rule of cli-utils, a key has exactly three underscores besides those that stand for colons.
    for (const key of Object.keys(stored.data)) expect(key).toMatch(/^[a-z]*_([^_]|__)+_[^_]*_[^_]+$/);
  });
  await fc.assert(property, { seed: 3 });
});

test("writes the format of cli-utils, and keeps a name with an underscore out of its way", async () => {
  const at = await site();
  const set = [deployment("web"), role("system:x"), role("a_b"), role("a__b"), configMap("c")];
  await ok(at.apply(set));
  expect((await at.inventory()).data).toEqual({
    [`${at.ns}_web_apps_Deployment`]: "",
    [`${at.ns}_system__x_rbac.authorization.k8s.io_Role`]: "",
    [`${at.ns}_c__ConfigMap`]: "",
  });
  expect((await ok(at.apply(set))).summary).toMatchObject({ unchanged: 5, deleted: 0 });
  expect((await ok(at.apply(set.slice(0, 2)))).summary.deleted).toBe(3);
  expect(await at.get(role("a_b"))).toBeUndefined();
});

test("takes over an inventory of cli-utils, found by name or by id, and refuses another id", async () => {
  const at = await site();
  await at.create(annotated(configMap("old"), { [OWNER]: "theirs" }));
  await at.create(
    template("inv", "theirs", {
      [`${at.ns}_old__ConfigMap`]: '{"strategy":"Apply"}',
      [`${at.ns}_x_extensions_Ingress`]: "",
    }),
  );
  expect(errorsOf(await at.apply([template("inv", "another"), configMap("c")]))).toContain(
    'has the id "theirs", not "another"',
  );
  expect((await ok(at.plan([configMap("c")], { inventory: "inv" }))).summary.deleted).toBe(1);
  await ok(at.apply([template("renamed", "theirs"), configMap("c")]));
  expect((await at.get(configMap("inv"))).data).toEqual({ [`${at.ns}_c__ConfigMap`]: "" });
  expect(await at.get(configMap("old"))).toBeUndefined();
  expect(errorsOf(await at.apply([configMap("d")], { inventory: "c" }))).toContain("is not an inventory");
});

test.each([
  [{ data: { nonsense: "" } }, "is damaged"],
  [{ binaryData: { "taskwright.json": btoa("{") } }, "is damaged"],
  [{ binaryData: { "taskwright.json": btoa('{"version":2}') } }, "needs a newer Taskwright"],
])("an inventory that cannot be read changes nothing: %#", async (fields, message) => {
  const at = await site();
  const stored = await at.create({ ...template("app-inventory", "x"), ...fields });
  expect(errorsOf(await at.apply([configMap("c")]))).toContain(message);
  expect([await at.inventory(), await at.get(configMap("c"))]).toEqual([stored, undefined]);
});

test("lists old and new before the first apply, and keeps entries through --only, no prune, failure and cancellation", async () => {
  const at = await site();
  const names = async () => (await at.listed()).map((key) => key.split("_")[1]);
  await ok(at.apply([configMap("old"), service("s")]));
  await ok(at.apply([configMap("a"), service("left-out")], {}, { only: ["ConfigMap/*/a"] }));
  await ok(at.apply([configMap("a")], {}, { deletionMode: "ignore" }));
  expect(await names()).toEqual(["a", "old", "s"]);
  expect(statuses(await at.apply([service("bad", { ports: [] })]))["ConfigMap/old"]).toBe("skipped");
  expect(await names()).toEqual(["a", "bad", "old", "s"]);

  const cancel = new AbortController();
  let during;
  const filter = async () => {
    during = await names();
    cancel.abort();
  };
  expect((await at.apply([configMap("new")], { filters: [filter] }, { signal: cancel.signal })).cancelled).toBe(true);
  expect([during, await names(), await lockOf(at)]).toEqual([["a", "bad", "new", "old", "s"], during, undefined]);
});

test.each([
  ["strict", "failed", "failed"],
  ["adopt", "updated", "failed"],
  ["force-adopt", "updated", "updated"],
])("the policy %s", async (policy, unowned, foreign) => {
  const at = await site();
  await at.create(configMap("unowned"));
  await at.create(annotated(configMap("foreign"), { [OWNER]: "theirs" }));
  const seen = [];
  const inventoryPolicy = (inventory) => seen.push(inventory) && policy;
  for (const start of [at.plan, at.apply]) {
    const result = await start([configMap("unowned"), configMap("foreign")], { inventoryPolicy });
    expect(statuses(result)).toEqual({ "ConfigMap/unowned": unowned, "ConfigMap/foreign": foreign });
    for (const { error } of result.outcomes) if (error) expect(error).toBeInstanceOf(PolicyRefusal);
  }
  expect(seen[0]).toMatchObject({ name: "app-inventory", exists: false, objects: [] });
  expect(await at.listed()).toHaveLength([unowned, foreign].filter((status) => status === "updated").length);
});

test("an object that appears between the read and the write is not taken over", async () => {
  const at = await site();
  const theirs = annotated(configMap("c", { a: "theirs" }), { [OWNER]: "theirs" });
  const filter = async ({ live }) =>
    void (
      live || (await at.client.apply(await at.client.discovery.resolve(theirs), withMeta(theirs, { namespace: at.ns })))
    );
  expect((await at.apply([configMap("c")], { filters: [filter] })).outcomes[0].error).toBeInstanceOf(PolicyRefusal);
  expect([(await at.get(theirs)).data, await at.listed()]).toEqual([{ a: "theirs" }, []]);
});

test("a set that cannot fit is refused before any write, and one that just fits is stored", async () => {
  const at = await site();
  const set = (count) => Array.from({ length: count }, (_, index) => configMap(`${"n".repeat(220)}${index}`));
  expect(errorsOf(await at.apply(set(4500)))).toContain("more than fits");
  expect(await at.inventory()).toBeUndefined();
  const cancel = new AbortController();
  expect(errorsOf(await at.apply(set(4100), { filters: [() => cancel.abort()] }, { signal: cancel.signal }))).toBe("");
  expect(await at.listed()).toHaveLength(4100);
});

test("empty input is refused unless it is allowed, and so is a missing namespace", async () => {
  const at = await site();
  await ok(at.apply([configMap("c")]));
  for (const input of [[], [manifestsFrom("# nothing\n")], [template("app-inventory", `${at.ns}.app-inventory`)]]) {
    expect(errorsOf(await at.apply(input))).toContain("--allow-empty");
  }
  expect(statuses(await ok(at.apply([], { allowEmpty: true })))).toEqual({ "ConfigMap/c": "deleted" });
  await ok(at.destroy());
  expect((await ok(at.destroy())).warnings[0].message).toContain("nothing to destroy");
  expect(await at.inventory()).toBeUndefined();
  expect((await at.plan([configMap("c")], { namespace: "absent" })).warnings[0].message).toContain(
    "an apply would fail",
  );
  expect(errorsOf(await at.apply([configMap("c")], { namespace: "absent" }))).toContain("the namespace absent");
});

test("a template is written once, and its inventory can be read and listed", async () => {
  const at = await site();
  const dir = await mkdtemp(join(tmpdir(), "inventory-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  await writeFile(join(dir, "c.json"), JSON.stringify(withMeta(configMap("c"), { namespace: at.ns })));
  expect(errorsOf(await at.apply([manifests(dir)], { requireInventory: true }))).toContain("no inventory template");
  const { path, ...written } = await writeInventoryTemplate(dir, { id: "123" });
  expect(await readFile(path, "utf8")).toContain(`namespace: ${at.ns}`);
  await expect(writeInventoryTemplate(dir)).rejects.toThrow("already holds");
  await ok(at.apply([manifests(dir)], { namespace: "default" }));
  const expected = {
    ...written,
    exists: true,
    objects: [{ group: "", kind: "ConfigMap", namespace: at.ns, name: "c" }],
  };
  expect(await readInventory(at.client, { manifests: [dir] })).toEqual(expected);
  expect(await listInventories(at.client, { namespace: at.ns })).toEqual([expected]);
});

describe.concurrent("the lock", () => {
  /** Starts a run that holds the lock, and stops before its first write until it is let go. */
  async function paused(at, set) {
    let resume;
    const gate = new Promise((resolve) => {
      resume = resolve;
    });
    const running = at.apply(set, { filters: [() => gate] });
    await until(running, ({ type }) => type === "start");
    return { running, resume };
  }

  test("makes a second run wait, however long the first takes, and say for whom", async () => {
    const at = await site();
    const first = await paused(at, [configMap("first")]);
    const second = at.apply([configMap("second")]);
    expect((await until(second, ({ type }) => type === "wait")).reason).toContain(`(pid ${process.pid})`);
    await new Promise((resolve) => setTimeout(resolve, 13_000));
    expect(await at.get(configMap("second"))).toBeUndefined();
    first.resume();
    await ok(first.running);
    expect(statuses(await ok(second))).toEqual({ "ConfigMap/second": "created", "ConfigMap/first": "deleted" });
  });

  test("serialises runs that start together", async () => {
    const at = await site();
    await Promise.all(["a", "b", "c", "d"].map((name) => ok(at.apply([secretOf(name, {})]))));
    expect((await at.kubectl(["get", "secrets", "-oname"])).stdout.trim().split("\n")).toHaveLength(1);
    expect(await at.listed()).toHaveLength(1);
  });

  test.each([
    [0, 11_000, 15_000],
    [3_600_000, 11_000, 15_000],
    [-3_600_000, 8500, 11_500],
  ])("of a dead run frees, with its clock off by %i ms", async (skew, least, most) => {
    const at = await site();
    const lock = JSON.stringify({ run: "dead", holder: "ci", renewed: new Date(Date.now() + skew).toISOString() });
    await at.create(annotated(template("app-inventory", "x"), { [LOCK]: lock }));
    const began = Date.now();
    await ok(at.apply([configMap("c")]));
    expect(Date.now() - began).toBeGreaterThan(least);
    expect(Date.now() - began).toBeLessThan(most);
  });

  test("once lost, stops the run's writes", async () => {
    const at = await site();
    const { running, resume } = await paused(at, [configMap("c")]);
    const theirs = JSON.stringify({ run: "thief", holder: "someone" });
    await at.patch(configMap("app-inventory"), { metadata: { annotations: { [LOCK]: theirs } } });
    expect(errorsOf(await running)).toContain("was taken by someone");
    resume();
    await eventsOf(at.plan([configMap("c")]));
    expect([await at.get(configMap("c")), await lockOf(at)]).toEqual([undefined, theirs]);
  });

  test("survives a 429 and the loss of each write's first reply", async () => {
    const at = await site();
    const seen = new Map();
    const { kubeconfig } = await at.relay(({ isWrite, method, url, body }) => {
      if (!isWrite) return undefined;
      const call = method + url + body.replace(/"(resourceVersion|taskwright\/lock)":"(\\.|[^"])*"/g, "");
      seen.set(call, (seen.get(call) ?? 0) + 1);
      return [{ code: 429, headers: { "retry-after": "1" } }, "lose the reply"][seen.get(call) - 1];
    });
    expect(statuses(await ok(at.apply([configMap("a"), configMap("b")], { kubeconfig })))).toEqual({
      "ConfigMap/a": "created",
      "ConfigMap/b": "created",
    });
    const result = await ok(at.apply([configMap("a", { a: "2" })], { kubeconfig }));
    expect([outcomeOf(result, "ConfigMap/a").status, outcomeOf(result, "ConfigMap/b").status]).toEqual([
      "updated",
      "deleted",
    ]);
    expect([await at.listed(), await lockOf(at)]).toEqual([[`${at.ns}_a__ConfigMap`], undefined]);
    await ok(at.destroy([], { kubeconfig }));
    expect(await at.inventory()).toBeUndefined();
  });
});
