import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the manual lists every action that the network tasks can call", () => {
  const manual = read("../../../../docs/aws.md");
  const actions = read("../../src/ec2/sdk.ts").match(/\w+(?=Command,)/g);
  expect(actions.length).toBeGreaterThan(30);
  expect(actions.filter((action) => !manual.includes(`\`${action}\``))).toEqual([]);
});
