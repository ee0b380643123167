import { run } from "@taskwright/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalCidr } from "../../../packages/aws/src/schemas.ts";
import { parseDuration } from "../../../packages/cli/src/flags/duration.ts";
import { list, overrides } from "../../../packages/cli/src/flags/lists.ts";
import { configOf, Item, World } from "../../../packages/core/test/world.ts";
import { formatRecord, parseRecord } from "../../../packages/host/src/record/format.ts";
import { DEPENDS_ON, MUTATION } from "../../../packages/kubernetes/src/annotations.ts";
import { objectKey, parseObjectKey } from "../../../packages/kubernetes/src/id.ts";
import { decode, encode } from "../../../packages/kubernetes/src/inventory/format.ts";
import { hasExpired, LOCK, lockOf } from "../../../packages/kubernetes/src/inventory/lock.ts";
import { parseJson, stringifyJson } from "../../../packages/kubernetes/src/json.ts";
import { parseDependsOn, parseMutations } from "../../../packages/kubernetes/src/set/directives.ts";
import { LONG } from "../../effort.ts";

const RUNS = LONG ? 10_000 : 1000;
const check = (arbitrary, holds, numRuns = RUNS) =>
  fc.assert(
    fc.property(arbitrary, async (value) => void (await holds(value))),
    { seed: 8, numRuns },
  );

const madeOf = (units, more = {}) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12, ...more });
const annotated = (key, text) => ({ metadata: { name: "a", annotations: { [key]: text } } });

/** A valid text with up to three stretches cut out or replaced. */
function spoilt(valid, units) {
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom("", "\n", "\0", "é", "__proto__", ...units));
  const apply = (text, [at, cut, insert]) =>
    text.slice(0, at % (text.length + 1)) + insert + text.slice((at % (text.length + 1)) + cut);
  return fc.tuple(valid, fc.array(edit, { maxLength: 3 })).map(([text, edits]) => edits.reduce(apply, text));
}

/** What a parser gives, or `undefined` once its error is seen to be one that it meant to throw. */
async function unlessRefused(message, parse) {
  try {
    return await parse();
  } catch (error) {
    expect(error.message).toMatch(message);
    expect(error.message).not.toMatch(/Cannot read prop|is not a function|is not iterable|Maximum call stack/);
  }
}

const RBAC = "rbac.authorization.k8s.io";
const label = madeOf([..."ab1", "namespaces"], { minLength: 1, maxLength: 3 });
const id = fc
  .oneof(
    fc.record({ group: fc.constantFrom("", "a.example.com"), kind: fc.constantFrom("Service", "Widget") }),
    fc.constant({ group: "apps", kind: "Deployment" }),
    fc.constant({ group: RBAC, kind: "Role" }),
  )
  .chain((type) =>
    fc
      .record({
        namespace: fc.oneof(fc.constant(""), label),
        name: madeOf([..."ab1-.:_é@", "__", "a".repeat(100)], { minLength: 1 }).filter((name) => !/^\.\.?$/.test(name)),
      })
      .map((place) => ({ ...type, ...place })),
  );

test("a duration is the sum of its terms, and anything else is refused", async () => {
  const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
  const terms = fc.array(fc.tuple(fc.nat(999), fc.constantFrom(...Object.keys(UNITS))), { minLength: 1 });
  const write = (parts) => parts.flat().join("");
  await check(terms, (parts) =>
    expect(parseDuration(write(parts))).toBe(parts.reduce((sum, [count, unit]) => sum + count * UNITS[unit], 0)),
  );
  await check(spoilt(terms.map(write), [..." -+.,e0dSµ", "Infinity", "0x"]), async (text) => {
    const milliseconds = await unlessRefused(/unit/, () => parseDuration(text));
    if (milliseconds === undefined) return;
    expect(text).toMatch(/^(0|([\d.]+[nuµm]?[smh])+)$/);
    expect(milliseconds).toBeGreaterThanOrEqual(0);
  });
});

test("lists and overrides give back what was written, and are never empty", async () => {
  const selector = madeOf([..."aZ/*:=,. ", "__proto__"])
    .map((text) => text.trim())
    .filter(Boolean);
  const pairs = fc.uniqueArray(fc.tuple(selector, fc.constantFrom("Sync", "Ignore")), {
    minLength: 1,
    selector: ([key]) => key,
  });
  const write = (all) => all.map((pair) => pair.join("=").replaceAll(",", "\\,")).join(",");
  await check(pairs, (all) => expect(Object.entries(overrides(write(all)))).toEqual(all));
  await check(fc.oneof(spoilt(pairs.map(write), [..."\\,= "]), madeOf([..."\\,= a"])), async (text) => {
    expect(await unlessRefused(/empty/, () => list(text))).not.toEqual([]);
    expect(await unlessRefused(/empty|SELECTOR=LIFECYCLE|already set/, () => overrides(text))).not.toEqual({});
  });
});

test("a selector chooses what it spells, whatever characters a name has", async () => {
  const name = madeOf([..."ab.+?^$(|[\\{\n/:"], { minLength: 1, maxLength: 4 }).map((text) => `a${text}`);
  await check(
    fc.uniqueArray(name, { minLength: 2, maxLength: 6 }),
    async ([chosen, ...others]) => {
      const config = configOf(
        new World(),
        [chosen, ...others].map((each) => Item(each)),
      );
      const { outcomes } = await run(config, { only: [`Item/${chosen}`] });
      expect(outcomes.filter(({ status }) => status === "created").map(({ key }) => key)).toEqual([`Item/${chosen}`]);
    },
    RUNS / 10,
  );
});

test("an inventory gives back each object with its proof, and its keys suit a ConfigMap", () => {
  const proof = fc.uint8Array({ minLength: 16, maxLength: 16 }).map((bytes) => Buffer.from(bytes).toString("hex"));
  return check(fc.array(fc.tuple(id, proof), { maxLength: 5 }), (objects) => {
    const listed = new Map(objects.map(([each]) => [objectKey(each), each]));
    const contents = { listed, proofs: new Map(objects.map(([each, digest]) => [objectKey(each), digest])) };
    const stored = encode(contents);
    expect(decode({ metadata: {}, ...stored })).toEqual(contents);
    for (const key of Object.keys(stored.data)) expect(key).toMatch(/^[\w.-]{1,253}$/);
    for (const [key, each] of listed) expect(parseObjectKey(key)).toEqual(each);
  });
});

test("a spoilt inventory is refused, or lists only objects that their keys lead back to", () => {
  const key = spoilt(fc.constantFrom("shop_web_apps_Deployment", `_a__b_${RBAC}_ClusterRole`), [..."_.-a"]);
  const record = spoilt(
    id.map((each) => JSON.stringify({ version: 1, objects: [each] })),
    [...'"/[]{}2', "null"],
  );
  return check(
    fc.tuple(
      key.filter((text) => /^[\w.-]+$/.test(text)),
      record,
      fc.base64String(),
    ),
    async ([entry, json, proofs]) => {
      const binaryData = { "taskwright.json": Buffer.from(json).toString("base64"), "taskwright.proofs": proofs };
      const configMap = { metadata: { namespace: "shop", name: "inv" }, data: { [entry]: "" }, binaryData };
      const contents = await unlessRefused(/^the inventory shop\/inv (is damaged|has format)/, () => decode(configMap));
      for (const [key, each] of contents?.listed ?? []) expect(parseObjectKey(key)).toEqual(each);
    },
  );
});

test("any lock holds for a while, and none for ever", () => {
  const text = fc.oneof(
    fc.json(),
    fc.string({ minLength: 1 }),
    fc.jsonValue().map((renewed) => JSON.stringify({ renewed })),
  );
  return check(text, (each) => {
    const lock = lockOf(annotated(LOCK, each));
    expect([hasExpired(lock, 4000), hasExpired(lock, 12_000)]).toEqual([false, true]);
  });
});

test("depends-on gives back each target, and drops none of a spoilt list", async () => {
  const ids = fc.uniqueArray(id, { minLength: 1, maxLength: 4, selector: objectKey });
  const write = (all) =>
    all
      .map(({ group, namespace, kind, name }) => `${group}/${namespace && `namespaces/${namespace}/`}${kind}/${name}`)
      .join(",");
  await check(ids, (all) => expect(parseDependsOn(annotated(DEPENDS_ON, write(all)))).toEqual(all));
  await check(spoilt(ids.map(write), [..."/, "]), async (text) => {
    const parsed = await unlessRefused(DEPENDS_ON, () => parseDependsOn(annotated(DEPENDS_ON, text)));
    if (parsed) expect(write(parsed).replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
});

test("a spoilt mutation is refused by its annotation's name, or can be carried out", () => {
  const valid =
    "- sourceRef: {kind: Service, name: db}\n  sourcePath: $.a[?(@.b=='c')].d\n  targetPath: .a[0].b\n  token: T\n";
  return check(spoilt(fc.constant(valid), [..."[]{}*&!:-.$?' ", "null", "1", "\n- "]), async (text) => {
    const mutations = await unlessRefused(MUTATION, () => parseMutations(annotated(MUTATION, text), (each) => each));
    for (const { source, findSource, findTarget } of mutations ?? []) {
      expect(source.kind && source.name).toMatch(/./s);
      for (const find of [findSource, findTarget]) expect(find({ a: [{ b: "c", d: 1 }] })).toBeInstanceOf(Array);
    }
  });
});

test("JSON keeps 64-bit integers, and text that looks like them", () => {
  const long = fc.bigInt(2n ** 53n, 2n ** 63n - 1n).chain((each) => fc.constantFrom(each, -each));
  const text = madeOf([...'"\\:,[ -', "9007199254740993"]);
  return check(
    fc.array(fc.oneof(long, text, fc.integer(), fc.dictionary(text, long, { noNullPrototype: true }))),
    (value) => expect(parseJson(stringifyJson(value))).toEqual(value),
  );
});

test("a spoilt host record is refused with its line, or survives a rewrite", () => {
  const entry = fc.record({
    type: fc.constantFrom("File", "User"),
    name: fc.string({ unit: "binary" }).map((text) => `/${text}`),
  });
  const valid = fc.tuple(fc.array(entry), fc.boolean()).map(([all, open]) =>
    formatRecord({
      entries: new Map(all.map((each) => [`${each.type}/${each.name}`, each])),
      staging: new Set(["/etc"]),
      open,
    }),
  );
  return check(spoilt(valid, [...'{}",:2\r', "null"]), async (text) => {
    const contents = await unlessRefused(/^the record f (is corrupt at line \d|has version)/, () =>
      parseRecord(text, "f"),
    );
    if (contents) expect(parseRecord(formatRecord(contents), "f")).toEqual(contents);
  });
});

test("a block of addresses has one spelling, and other text is left as it is", () => {
  const block = fc
    .oneof(fc.tuple(fc.ipV4(), fc.nat(32)), fc.tuple(fc.ipV6(), fc.nat(128)))
    .map((parts) => parts.join("/"));
  return check(spoilt(block, [..."0:./f"]), (text) => {
    const canonical = canonicalCidr(text);
    expect(canonicalCidr(canonical)).toBe(canonical);
    expect(canonical.split("/")[1]).toBe(text.split("/")[1]);
  });
});

const HUGE = 100_000;
test.for([
  ["a duration", () => parseDuration(`${"1".repeat(HUGE)}x`)],
  ["an override", () => overrides(`${"a= ".repeat(HUGE / 3)}!`)],
  ["depends-on", () => parseDependsOn(annotated(DEPENDS_ON, `a/${"a".repeat(HUGE)}`))],
  [
    "a selector",
    async () => {
      const { errors } = await run(configOf(new World(), [Item("a".repeat(60))]), {
        only: [`Item/${"*a".repeat(7)}b`],
      });
      throw errors[0];
    },
  ],
])("%s that almost matches is refused within a second of processor time", async ([, parse]) => {
  const start = process.cpuUsage();
  expect(await unlessRefused(/unit|SELECTOR|neither|matches no task/, parse)).toBeUndefined();
  expect(process.cpuUsage(start).user).toBeLessThan(1e6);
});
