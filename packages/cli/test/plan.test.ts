import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../src/output/json.ts";
import { styleFor } from "../src/output/style.ts";
import { changeLines } from "../src/plan/changes.ts";
import { diffLines } from "../src/plan/line-diff.ts";
import { planLines } from "../src/plan/outcomes.ts";

const style = styleFor(false);
const show = (before, after, verbose = false) =>
  changeLines({ changes: [{ path: ["x"], before, after }] }, { style, verbose }).join("\n");
const numbered = (length, word = "line") => Array.from({ length }, (_, n) => `${word} ${n}\n`).join("");

test("a line diff has three lines of context", () => {
  expect(show(numbered(20), numbered(20).replace("line 10", "ten"))).toBe(`~ x:
    ⋮ 7 unchanged lines
      line 7
      line 8
      line 9
    - line 10
    + ten
      line 11
      line 12
      line 13
    ⋮ 6 unchanged lines`);
});

test.each([
  ["a\n", "a\r\n", "+ a\\r"],
  ["a\n", "a", "+ a (no final newline)"],
  ["a\n", "a \t\n", "+ a·→"],
  ["\ta\n", "  a\n", "- →a\n    + ··a"],
  ["a b", "a\u00a0b", '"a b" → "a\\u00a0b"'],
  ["1", 1, '"1" → 1'],
  [Buffer.from("a\n"), Buffer.from("b\n"), "- a\n    + b"],
  [undefined, Buffer.from([0, 1]), "(2 bytes, sha256 b413f47d13ee)"],
  [[{ a: 1, b: 2 }], [{ b: 2, a: 1 }, 3n], "      - a: 1\n        b: 2\n    + - 3"],
])("%j to %o is visible", (before, after, expected) => expect(show(before, after)).toContain(expected));

test("a long new text is abbreviated, unless verbose", () => {
  expect(show(undefined, numbered(1000))).toMatch(/\+ line 19\n +⋮ 980 more lines; --verbose shows all$/);
  expect(show(undefined, numbered(1000), true)).toContain("+ line 999");
});

test("a change deep in a long line is kept in view", () => {
  const around = (word) => `${"a".repeat(5000)}${word}${"b".repeat(5000)}`;
  for (const end of ["", "\n"]) {
    const shown = show(around("OLD") + end, around("NEW") + end);
    expect(shown).toMatch(/aOLDb.*\n.*aNEWb/);
    expect(shown.length).toBeLessThan(300);
  }
});

test("huge texts with nothing in common take bounded time and space", () => {
  const [before, after] = [numbered(300_000, "old"), numbered(300_000, "new")];
  const started = performance.now();
  expect(show(before, after).split("\n").length).toBeLessThan(300);
  expect(performance.now() - started).toBeLessThan(10_000);
});

test("a diff accounts for every line of both sides", async () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 30 });
  const property = fc.property(lines, lines, (before, after) => {
    const edits = diffLines(before, after);
    expect(edits.flatMap(({ same, removed }) => [...same, ...removed])).toEqual(before);
    expect(edits.flatMap(({ same, added }) => [...same, ...added])).toEqual(after);
  });
  await fc.assert(property, { seed: 1 });
});

test("no control character in users' text reaches the terminal", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r", "\x1b", "\x07", "\x9b", "\u202e", "\x7f") });
  const property = fc.property(text, text, (a, b) => {
    const changes = [
      { path: [a], before: a, after: b },
      { path: [b], after: { [a]: [b] } },
    ];
    const outcome = { context: "c", key: a, part: b, reason: a, status: "updated", changes };
    expect(planLines([outcome], { style, verbose: false }).join("")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  });
  await fc.assert(property, { seed: 1 });
});

test("JSON survives a cycle, and keeps a value that merely appears twice", () => {
  const shared = { n: Number.NaN };
  const data = { a: shared, b: new Set([shared]) };
  data.self = data;
  expect(toJson(data)).toBe('{"a":{"n":"NaN"},"b":[{"n":"NaN"}],"self":"(circular)"}');
});
