import { checkTask } from "@taskwright/testing";
import { expect, test } from "vitest";

/** Declares a test for each task type, and one that fails when these packages export a type that has none. */
export function conformanceOf(packages, neverDeclared = []) {
  const covered = new Set(neverDeclared);
  test("every exported task type is covered", () => {
    const types = packages.flatMap(Object.values).filter((each) => typeof each === "function" && each.definition);
    expect(types.length).toBeGreaterThan(0);
    expect(types.filter((type) => !covered.has(type)).map(({ type }) => type)).toEqual([]);
  });

  return (type, optionsOf, { title = type.type, runs = true } = {}) => {
    covered.add(type);
    test.runIf(runs)(title, async () => void (await checkTask(type, await optionsOf())));
  };
}
