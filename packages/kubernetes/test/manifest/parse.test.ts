import { inspect } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatProblem, LIMITS, LOCAL_CONFIG, parseManifests, parseYaml, YamlError } from "../../src/manifest/index.ts";

const flow = (name) => `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "${name}"}}`;
const block = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const problems = (text) => parseManifests(text, "f").problems.map(formatProblem);

test.each(["\n", "\r\n"])("each object has its line, with line ends %j", (end) => {
  const list = `kind: List\nitems:\n- ${flow("b")}\n\n- ${flow("c")}\n`;
  const text = `# note\n${block("a")}---\n---\n${list}--- # json\n${flow("d")}\n\n${flow("e")}\n---\n\uFEFF${block("f")}`;
  const { manifests } = parseManifests(text.replaceAll("\n", end));
  expect(manifests.map(({ object, line }) => `${object.metadata.name}${line}`).join()).toBe("a2,b10,c12,d14,e16,f18");
});

test("empty input has no objects and no problems", () => {
  for (const text of ["", "\uFEFF", "# note", "---\n---", "kind: List\nitems: []", "kind: List\nitems:"]) {
    expect(parseManifests(text)).toEqual({ manifests: [], local: [], problems: [] });
  }
});

test("all problems are reported at once", () => {
  const documents = [
    "a: b: c\n",
    "kind: Kustomization\n",
    `${block("1")}  namespace: A_b\n  labels: {on: 1.0}\n  annotations: [a]\n`,
    "apiVersion: a/b/c\nkind: Job\nmetadata: {generateName: a}\n",
    `kind: List\nitems:\n- ${flow("../a")}\n- 1\n`,
  ];
  expect(problems(documents.join("---\n"))).toEqual([
    "f:1: bad indentation, or a value that needs quotes",
    "f:3: apiVersion is missing",
    "f:3: metadata.name is missing; build a Kustomization first, and apply its output",
    "f:5: metadata.name must be a string, not a number; put it in quotes",
    'f:5: metadata.namespace must be at most 63 lower-case letters, digits and inner "-"',
    'f:5: metadata.labels["true"] must be a string, not a number; put it in quotes',
    "f:5: metadata.annotations must be a mapping, not a list",
    'f:13: apiVersion must look like "v1" or "apps/v1"',
    "f:13: metadata.name is missing; an object with only generateName could not be found again",
    'f:19: metadata.name must not be "." or "..", nor contain "/" or "%"',
    "f:17: expected an object with apiVersion and kind, but found a number",
  ]);
});

test.each([
  [block("a") + block("b"), 'f:7: a second object starts in this document; put "---" between them'],
  [`\`\`\`yaml\n${block("a")}\`\`\`\n`, "f:1: this is a Markdown code fence; remove it"],
  [block("a").replace(" ", "\u00a0"), "f:2: a no-break space here or just above; use a plain space"],
  [`// note\n${flow("a")}`, '"//" does not start a comment'],
  [`a: "b\n${block("a")}`, "is something left open around line 1?"],
  ["apiVersion: v1\nkind: list\nitems: []", 'its kind must be "List"'],
])("a slip of the hand is named (%#)", (text, message) => {
  expect(problems(text)).toEqual([expect.stringContaining(message)]);
});

test("JSON may hold millions of escapes", () => {
  expect(problems(`${flow("a").slice(0, -1)}, "a": "${"\\n".repeat(5e6)}"}`)).toEqual([]);
});

test("local configuration is set aside unchecked, whatever the annotation says", () => {
  const set = parseManifests(`kind: Kustomization\nmetadata:\n  annotations:\n    ${LOCAL_CONFIG}: false`);
  expect(set).toMatchObject({ manifests: [], problems: [], local: [{ object: { kind: "Kustomization" }, line: 1 }] });
});

test("blank metadata counts as absent, and a kind may end in List", () => {
  const text =
    "apiVersion: a.io/v1\nkind: AllowList\nmetadata:\n  name: a\n  namespace:\n  annotations:\n  labels: {a: }";
  expect(parseManifests(text).manifests[0].object.metadata).toEqual({ name: "a", labels: { a: "" } });
});

test.each([
  "*canary",
  "!canary!x",
  "!canary^",
  "!!int canary",
  '"canary\\q"',
  "canary: x",
  "@canary",
  "{{canary}}",
  "|canary",
])("the error for %s gives the line and not the value", (value) => {
  const text = `${block("a")}data:\n  password: ${value}\n`;
  expect(problems(text)).toEqual([expect.stringMatching(/^f:6: (?!.*canary)/)]);
  expect(() => parseYaml(text)).toThrow(expect.toSatisfy((error) => !inspect(error).includes("canary")));
});

test("any text gives objects or problems, and no problem quotes it", async () => {
  const unit = fc.constantFrom(..."\n\n  \t:-?[]{},&*!|>'\"%#\\", ": ", "- ", "<<: ", "---", "...", "%TAG ", "canary");
  const property = fc.property(fc.string({ unit, maxLength: 20 }), (text) => !problems(text).join().includes("canary"));
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test("__proto__ stays data, and aliases are copies", () => {
  const value = parseYaml("a: &a {__proto__: {b: 1}}\nc: *a\nd: {<<: *a}");
  expect(JSON.stringify(Object.values(value))).toBe(`[${Array(3).fill('{"__proto__":{"b":1}}')}]`);
  expect(Object.values(value.c)[0]).not.toBe(Object.values(value.a)[0]);
});

test("parseYaml takes one document", () => {
  expect([parseYaml("- a: 010"), parseYaml("# none")]).toEqual([[{ a: 8 }], null]);
  expect(() => parseYaml("a\n---\nb")).toThrow(new YamlError("expected one document, but here starts a second", 3));
});

const chain = (length, wrap) => Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} ${wrap(`*a${i}`)}\n`).join("");

test.each([
  ["doubling aliases", () => `a0: &a0 x\n${chain(60, (alias) => `[${alias}, ${alias}]`)}`, "aliases expand"],
  ["aliases of long text", () => `a: &a ${"x".repeat(2 ** 20)}\nb: [${"*a, ".repeat(100)}]`, "aliases expand"],
  ["nesting through aliases", () => `a0: &a0 x\n${chain(300, (alias) => `[${alias}]`)}`, "nested deeper"],
  ["nesting", () => "[".repeat(1e6), "nested deeper"],
  ["nested JSON", () => '{"a":'.repeat(1e6), "nested deeper"],
  ["a long document", () => `a: ${"x".repeat(LIMITS.documentLength)}`, "document is over the limit"],
  ["a long file", () => "x".repeat(LIMITS.fileBytes + 1), "input is over the limit"],
])("past the limit: %s", (_name, text, message) => {
  expect(problems(text())).toEqual([expect.stringContaining(message)]);
});
