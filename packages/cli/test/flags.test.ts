import { expect, test } from "vitest";
import { parseDuration } from "../src/flags/duration.ts";
import { list, overrides } from "../src/flags/lists.ts";

test.each([
  ["90s", 90_000],
  ["1h30m", 5_400_000],
  ["1.5m", 90_000],
  [".5s", 500],
  ["250ms", 250],
  ["0", 0],
])("%s is %d ms", (text, milliseconds) => expect(parseDuration(text)).toBe(milliseconds));

test.each(["", "90", "1.5", "1h30", "-5s", "1d", "s", "5 s", "1m!"])("%j is not a duration", (text) => {
  expect(() => parseDuration(text)).toThrow(/unit/);
});

test("an item may hold an escaped comma", () => {
  expect(list(String.raw`File/a\,b, File/c,`, ["x"])).toEqual(["x", "File/a,b", "File/c"]);
});

test("a selector may hold =, and may not get two lifecycles", () => {
  expect(overrides("File/a=b=Ignore")).toEqual({ "File/a=b": "Ignore" });
  expect(() => overrides("File=Sync", { File: "Ignore" })).toThrow("already set to Ignore");
});
