import { field, z } from "@taskwright/core";
import { expect, test } from "vitest";
import { formatReport } from "../../src/index.ts";
import { world } from "./world.ts";

const theirs = (name) => ({ name, text: "someone's work", owner: "production" });

test("a sound type passes every check, and only what was there before is left", async () => {
  const { notes, check } = world();
  notes.push(theirs("other"));
  const { log } = console;
  const report = await check();
  expect(report.results.map(({ status }) => status)).toEqual(Array(7).fill("passed"));
  expect(formatReport(report)).toMatch(/^Note conforms\n {2}passed +dryRun/);
  expect(notes).toEqual([theirs("other")]);
  expect(console.log).toBe(log);
});

test.each([
  ["update", { samples: [{ text: "only draft" }], secrets: () => ["never shown"] }],
  ["drift", { drift: undefined }],
  ["drift", { drift() {} }],
  ["secrets", { samples: [{ text: "first" }, { text: "second" }] }],
  ["delete", {}, () => ({ delete: undefined })],
])("%s does not pass when it cannot be made, and can be waived", async (check, options, flaws) => {
  const unchecked = await world(flaws).verdict(options);
  expect(unchecked).toMatchObject({ threw: true, statuses: { [check]: "unchecked" } });
  expect(unchecked.message).toContain(`waive: { ${check}:`);
  const waived = await world(flaws).verdict({ ...options, waive: { [check]: "it has none" } });
  expect(waived).toEqual({ threw: false, statuses: { [check]: "waived" } });
});

test("a waiver does not excuse a failure", async () => {
  const verdict = await world(() => ({ delete() {} })).verdict({ waive: { delete: "please" } });
  expect(verdict).toMatchObject({ threw: true, statuses: { delete: "failed" } });
});

test("a list that shows nothing passes nothing that rests on it", async () => {
  const { statuses } = await world().verdict({ list: () => [] });
  expect(statuses).toMatchObject({ apply: "failed", dryRun: "unchecked", retry: "unchecked", delete: "unchecked" });
});

test("a field with the secret rule needs no secret() in the samples", async () => {
  const { verdict } = world(() => ({ spec: { text: field(z.string(), { secret: true }) } }));
  expect((await verdict({ samples: [{ text: "first draft" }, { text: "second draft" }] })).statuses).toEqual({});
});

test("someone's thing of the sample's name is left alone", async () => {
  const { notes, verdict } = world();
  notes.push(theirs("sample"));
  expect((await verdict()).message).toContain("Note/sample would be updated, not created");
  expect(notes).toEqual([theirs("sample")]);
});

test("an owned that lists other people's things is not allowed to delete them", async () => {
  const { notes, verdict } = world(({ notes }) => ({
    owned: () => notes.map((note) => ({ ...note, immediate: true })),
  }));
  notes.push(theirs("other"));
  expect((await verdict()).statuses).toEqual({ delete: "failed" });
  expect(notes).toContainEqual(theirs("other"));
});

test("an error in the test's own code comes out as it is, after the clean-up", async () => {
  const { notes, check } = world();
  await expect(check({ drift: () => Promise.reject(new Error("a typo")) })).rejects.toThrow(/^a typo$/);
  expect(notes).toEqual([]);
});

test.each([
  [{ list: undefined }, "checkTask needs list"],
  [{ list: () => ({}) }, "list must give a list of things"],
  [{ samples: [] }, "checkTask needs samples"],
  [{ context: undefined }, "checkTask needs context"],
  [{ waive: { secret: "none" } }, /"secret".*secrets/],
])("bad options are refused: %o", (options, message) => expect(world().check(options)).rejects.toThrow(message));
