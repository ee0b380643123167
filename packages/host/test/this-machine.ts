import { statSync } from "node:fs";
import { afterAll, expect } from "vitest";

/** Fails the test file if it changed any of these files of the machine that it runs on. */
export function expectUntouched(paths) {
  const look = () => paths.map((path) => [path, statSync(path, { throwIfNoEntry: false })?.ctimeMs]);
  const before = look();
  afterAll(() => expect(look()).toEqual(before));
}
