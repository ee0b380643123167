import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "../../src/json.ts";

test("64-bit integers stay exact, and nothing else changes", () => {
  const text =
    '{"a":[9007199254740993,-9223372036854775808,9007199254740991,0.1234567890123456],"b":"\\": 9007199254740993"}';
  expect(parseJson(text)).toEqual({
    a: [9007199254740993n, -(2n ** 63n), 9007199254740991, 0.1234567890123456],
    b: '": 9007199254740993',
  });
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test("an integer beyond 64 bits is a float, as it is to the server", () => {
  expect(parseJson("9223372036854775808")).toBe(2 ** 63);
});

test("any value makes the round trip beside a large integer", async () => {
  const property = fc.property(fc.jsonValue(), fc.bigInt(2n ** 53n, 2n ** 63n - 1n), (value, large) => {
    const text = `[${JSON.stringify(value)},${large}]`;
    expect(stringifyJson(parseJson(text))).toBe(text);
  });
  await fc.assert(property, { seed: 1 });
});

test("invalid JSON and cycles still throw", () => {
  expect(() => parseJson("{9007199254740993:1}")).toThrow(SyntaxError);
  const cycle = [];
  cycle.push(cycle);
  expect(() => stringifyJson(cycle)).toThrow(TypeError);
});
