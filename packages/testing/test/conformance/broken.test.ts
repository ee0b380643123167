import { expect, onTestFinished, test, vi } from "vitest";
import { world } from "./world.ts";

const hex = (text) => Buffer.from(text).toString("hex");

/** Each flaw, the one check that it must fail, and words that the report must hold. */
const BROKEN = [
  {
    check: "dryRun",
    flaw: "a checkChanges that writes",
    says: /the dry run of sample 2 changed what list shows:.*checked: true/s,
    steps: ({ notes }) => ({
      checkChanges: (_, { actual }) => void (actual && Object.assign(notes[0], { checked: true })),
    }),
  },
  {
    check: "dryRun",
    flaw: "a find that creates",
    says: /the dry run of sample 1 changed what list shows/,
    steps: ({ sound }) => ({
      find(ctx, task) {
        if (!sound.find(ctx, task)) sound.render(ctx, task);
        return sound.find(ctx, task);
      },
    }),
  },
  {
    check: "dryRun",
    flaw: "a checkDelete that writes",
    says: /the dry run of a prune changed/,
    steps: ({ notes }) => ({ checkDelete: (ctx) => void (ctx.dryRun && Object.assign(notes[0], { doomed: true })) }),
  },
  {
    check: "apply",
    flaw: "a value that the system rewrites",
    says: /would still update Note\/sample, text from 'FIRST DRAFT' to 'first draft'.*normalize/s,
    steps: ({ sound }) => ({
      render: (ctx, task) => sound.render(ctx, { ...task, spec: { text: task.spec.text.toUpperCase() } }),
    }),
  },
  {
    check: "apply",
    flaw: "a find that never finds",
    says: /would create it again.*find does not look where render writes/s,
    steps: () => ({ find: () => undefined }),
  },
  {
    check: "apply",
    flaw: "a render that throws",
    says: /the apply of sample 1 failed: Note\/sample: quota/,
    steps: () => ({ render: () => Promise.reject(new Error("quota")) }),
  },
  {
    check: "update",
    flaw: "a render that only creates",
    says: /after sample 2 was applied would still update/,
    steps: ({ sound }) => ({ render: (ctx, task) => task.actual ?? sound.render(ctx, task) }),
  },
  {
    check: "update",
    flaw: "an update that creates another",
    says: /list has 2 things in place of 1/,
    steps: ({ sound }) => ({ render: (ctx, task) => sound.render(ctx, { ...task, actual: undefined }) }),
  },
  {
    check: "drift",
    flaw: "a find that trusts the last write",
    says: /saw no change, though list did:.*edited/s,
    steps({ sound }) {
      let text;
      return {
        find: (ctx, task) => sound.find(ctx, task) && { text },
        render(ctx, task) {
          text = task.spec.text;
          sound.render(ctx, task);
        },
      };
    },
  },
  {
    check: "retry",
    flaw: "a find that keeps its first read",
    says: /with a lost reply, list has 2 things in place of 1.*ctx.attempt/s,
    steps: ({ sound }) => ({
      find(ctx, task) {
        const { cache } = ctx.services;
        if (!cache.has(task.name)) cache.set(task.name, sound.find(ctx, task));
        return cache.get(task.name);
      },
    }),
  },
  {
    check: "retry",
    flaw: "a mark that only a first attempt leaves",
    says: /a prune after the retry, list still shows/,
    steps: ({ notes, sound }) => ({
      render: (_, task) => sound.render({ configName: undefined }, task),
      ready: (ctx, { name }) =>
        void (
          ctx.attempt === 1 &&
          Object.assign(
            notes.find((note) => note.name === name),
            { owner: ctx.configName },
          )
        ),
    }),
  },
  {
    check: "delete",
    flaw: "a delete that does nothing",
    says: /list still shows/,
    steps: () => ({ delete() {} }),
  },
  {
    check: "delete",
    flaw: "an owned that lists nothing",
    says: /would not delete it.*owned does not list it/s,
    steps: () => ({ owned: () => [] }),
  },
  {
    check: "delete",
    flaw: "an owned that lists everyone's",
    says: /a config that has made nothing would delete Note\/sample/,
    steps: ({ notes }) => ({ owned: () => notes }),
  },
  {
    check: "secrets",
    flaw: "a warning with an encoded secret",
    says: /showed a secret, in hex, in its warning event/,
    steps: () => ({ checkChanges: (ctx, { spec }) => ctx.warn(`sending ${hex(spec.text)}`) }),
  },
  {
    check: "secrets",
    flaw: "a stray console.log",
    says: /showed a secret in the console/,
    steps() {
      const log = vi.spyOn(console, "log").mockImplementation(() => {});
      onTestFinished(() => log.mockRestore());
      return { checkChanges: (_, { spec }) => console.log(spec) };
    },
  },
  {
    check: "secrets",
    flaw: "a generated password as a plain output",
    says: /showed a secret in its outcome event.*secret\(value\)/s,
    steps: () => ({ outputs: { password: () => "generated-password" } }),
    options: { secrets: ({ outputs }) => [outputs.password] },
  },
];

test.each(BROKEN)("$check is failed by $flaw", async ({ check, steps, says, options }) => {
  const { statuses, message, threw } = await world(steps).verdict(options);
  expect(threw).toBe(true);
  expect(statuses[check], message).toBe("failed");
  expect(message).toMatch(says);
  expect(message).toContain("likely cause: ");
  // A render that cannot update cannot repair drift either.
  if (check !== "update") expect(Object.keys(statuses).filter((each) => statuses[each] === "failed")).toEqual([check]);
});
