import { type ControlPlane, startControlPlane } from "@taskwright/testing";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseJson } from "../../src/json.ts";
import { parseManifests, stringifyYaml } from "../../src/manifest/index.ts";

let cluster: ControlPlane;
beforeAll(async () => {
  cluster = await startControlPlane();
});
afterAll(() => cluster?.stop());

const HEAD = "apiVersion: example.com/v1\nkind: Odd\nmetadata:\n  name: odd\n";
const JSON_HEAD = '"apiVersion":"example.com/v1","kind":"Odd","metadata":{"name":"odd"}';

async function byKubectl(input) {
  const args = ["patch", "--local", "--type=merge", "-p", "{}", "-f", "-", "-o", "jsonpath={@}{'\\n'}"];
  const { exitCode, stdout } = await cluster.kubectl(args, { input, allowFailure: true });
  return exitCode === 0 ? stdout.trim().split("\n").map(parseJson) : "refused";
}

function byUs(input) {
  const { manifests, problems } = parseManifests(input);
  return problems.length > 0 ? "refused" : manifests.map(({ object }) => object);
}

async function expectSame(input) {
  const theirs = await byKubectl(input);
  expect(theirs).not.toBe("refused");
  expect(byUs(input)).toEqual(theirs);
}

const SCALARS = `y Y yes Yes YES yEs n N no No NO on On ON oN off Off OFF true True TRUE tRUE false False FALSE nULL
  0 -0 +0 00 007 0644 -0644 0o644 0O17 08 09.5 0x1F 0X1f -0x1f +0xA 0x 0xg 0b101 0B11 -0b11 0b-1 0b2 1_000 1__0 _1 1_ 0_7 +_1
  1e3 1E3 1e+3 1e-7 1.e3 1. .5 -.5 +.5 .5e3 .1_0 ._1 . .. 1.0 1.10 -0.0 1.2.3 1e e3 1e400 12e03 123456e7 0x1p4 1,000 3.14159265358979
  12:30 1:2:3 190:20:30.15 2024-01-01 2001-12-14t21:59:43.10-05:00 100000.0 1000000.0 0.0001 0.00001 1e21 1e18 .iNf inf NaN =
  9007199254740991 9007199254740993 -9007199254740993 9007199254740993.0 9223372036854775807 -9223372036854775808
  -9223372036854775809 18446744073709551616 0x7fffffffffffffff 0xfffffffffffffffff 100m 1Gi 50% __proto__ constructor`.split(
  /\s+/,
);

test("scalars as values", () => {
  const more = ["~", "null", "Null", "NULL", "", "<<", "9223372036854775808", "18446744073709551615"];
  return expectSame(`${HEAD}spec:\n${[...SCALARS, ...more].map((text) => `- ${text}\n`).join("")}`);
});

test("scalars as keys", () =>
  expectSame(`${HEAD}spec:\n${[...SCALARS, ".inf", "-.inf", ".nan"].map((text) => `- ${text}: 1\n`).join("")}`));

const numberLike = fc.string({ unit: fc.constantFrom(..."00011789._+-eExXobf:"), minLength: 1, maxLength: 7 });

test("random text that looks like numbers", async () => {
  const texts = (await fc.sample(numberLike, { seed: 1, numRuns: 5000 })).filter((text) => !/^-$|:$/.test(text));
  return expectSame(`${HEAD}spec:\n${texts.map((text) => `- ${text}: ${text}\n`).join("")}`);
});

test.each(
  Object.entries({
    "repeated keys": "a: 1\na: 2\n",
    "merge keys": "a: &a {p: 1, q: 1}\nb: &b {p: 2, r: 2}\nc: {<<: *a, p: 3}\nd: {p: 3, <<: *a}\ne: {<<: [*a, *b]}\n",
    "repeated and quoted merge keys": "a: &a {p: 1}\nb: &b {p: 2}\nc:\n  <<: *a\n  <<: *b\nd: {'<<': *a}\n",
    "aliases of scalars": "a: &a 010\nb: *a\n*a : c\nd: &a other\ne: *a\nf: &n\ng: *n\n",
    tags: "a: !!str 1\nb: !!int '2'\nc: !!float 3\nd: !!binary aGk=\ne: !x 5\nf: ! 6\ng: !!null ''\nh: !!bool 'yes'\ni: !x {j: 1}\n",
    "a timestamp tag and a set": "a: !!timestamp 2024-01-01\nb: !!set {p, q}\n",
    "block scalars": "a: |\n  p\n\n   q\nb: >\n  p\n  q\n\n  r\nc: |+\n  p\n\nd: |-\n  p\ne: |2\n    p\nf: |\ng: 1\n",
    "a block scalar that ends the file": "a: |\n  p",
    "a kept block scalar that ends the file": "a: |+\n  p\n  ",
    "a kept block scalar before a separator": `a: |+\n  p\n\n---\n${HEAD}`,
    "a separator inside a block scalar": "a: |\n  ---\n  p\n",
    escapes: `a: "${String.raw`\x41\u00e9\U0001F600\N\_\e\0\ \'\t`}"\nb: 'it''s'\n`,
    "folded scalars": "a: p\n  q\n\n  r\nb: \"p\\\n  q\"\nc: 'p\n\n  q'\n",
    "a bracket closed below its key": 'a:\n  b: [\n    "p",\n  ]\n  c: {\n  "q": 1,\n\t"r": 2\n}\n',
    "quoted text that is not indented": 'a:\n  b: "p\nq"\n  c: \'{\n  "r": 1\n}\'\n',
    "comments without a space": 'a: "p"#c\nb: [1]#c\nc: p#q\n',
    "tabs after a colon": "a:\tp\t# c\n",
    "colons in brackets": "a: [http://p:80/q, r:s, {t: u}, v: w]\nb: {p, q: }\n",
    "empty documents": `---\n---\n# only a comment\n--- # c\nnull\n---\n${HEAD}...\n---`,
  }),
)("%s", (_name, text) => expectSame(HEAD + text));

test.each(
  Object.entries({
    "CRLF and a BOM": `\uFEFF${HEAD}a: |\n  p\n  q\nb: "r\n  s"\n---\n${HEAD}`.replaceAll("\n", "\r\n"),
    "JSON with tabs": `{\n\t${JSON_HEAD},\n\t"a": [1.0, 1e3, -0, 9007199254740993, "\\ud83d\\ude00\\/", "yes"],\n\t"<<": {"b": 1}\n}`,
    "a JSON stream": `{${JSON_HEAD},"a":"}{"}{${JSON_HEAD}}\n\n{${JSON_HEAD}}`,
    "flow YAML": "{apiVersion: example.com/v1, kind: Odd, metadata: {name: odd}, a: '}{', b: yes}",
    "a List": `apiVersion: v1\nkind: List\nitems:\n- {${JSON_HEAD}}\n- {${JSON_HEAD}, a: 1}\n`,
    "a typed list": "apiVersion: example.com/v1\nkind: OddList\nitems:\n- metadata: {name: odd}\n",
  }),
)("%s", (_name, text) => expectSame(text));

test.each([
  "a: .inf",
  "a: .nan",
  "~: 1",
  "[p]: 1",
  "a: {{ p }}",
  "a: *p",
  "a: &a [*a]",
  "a: {<<: 1}",
  "a: !!int p",
  "a: !!binary p",
  'a: "\\ud83d"',
  "a:\n\tb: 1",
  "a: b: c",
  "a: [p",
  'a: "p',
  "a: @p",
  "---\n- 1",
])("both refuse %j", async (text) => {
  expect([byUs(`${HEAD}${text}\n`), await byKubectl(`${HEAD}${text}\n`)]).toEqual(["refused", "refused"]);
});

test("kubectl reads back what we write", async () => {
  const awkward = fc.string({ unit: fc.constantFrom(..." \n\n\t\r#:-'\"\\ab<|\u0085\u2028\uFEFF\0é😀") });
  const text = fc.oneof(awkward, numberLike, fc.constantFrom(...SCALARS, "<<", "~", "null", "---", ".inf"));
  const number = fc.oneof(fc.integer(), fc.constantFrom(0.1, 1e-7, 1.5e300, 1e21, 2n ** 63n - 1n, -(2n ** 53n) - 1n));
  const value = fc.oneof(text, number, fc.boolean(), fc.constant(null), fc.array(text, { maxLength: 2 }));
  const spec = (await fc.sample(fc.tuple(text, value), { seed: 2, numRuns: 4000 })).map((entry) =>
    Object.fromEntries([entry]),
  );
  const object = { apiVersion: "example.com/v1", kind: "Odd", metadata: { name: "odd" }, spec };
  const written = stringifyYaml(object);
  expect(byUs(written)).toEqual([object]);
  expect(await byKubectl(written)).toEqual([object]);
});
