import { inspect } from "node:util";
import { expect, test } from "vitest";
import { defineTask, MASKED, Secret, secret, TryAgainLater, text, z } from "../src/index.ts";
import { apply, eventsOf, Item, plan, World } from "./world.ts";

const CANARY = 'c4nary/"s3cret"+value';
const OLD = "f0rmer-value";
const base64 = (plain) => Buffer.from(plain).toString("base64");

async function reported(running) {
  const result = await running;
  const errors = result.outcomes.map(({ error }) => error);
  return JSON.stringify(await eventsOf(running)) + inspect([result, errors], { depth: null, showHidden: true });
}

test.each([plan, apply])(
  "a secret stays masked when interpolated, derived and passed through a reference: %#",
  async (start) => {
    const world = new World()
      .seed("a", { value: OLD })
      .seed("b", { value: OLD })
      .seed("c", { password: OLD })
      .seed("d", { value: OLD });
    const a = Item("a", { value: text`postgres://app:${secret(CANARY)}@db` });
    const c = Item("c", { password: CANARY });
    const tasks = [
      a,
      Item("b", { value: a.out.value }),
      c,
      Item("d", { value: c.out.password.map((value) => [...value].reverse().join("")) }),
    ];
    const running = start(world, tasks);

    expect(await reported(running)).not.toMatch(/c4nary|yran4c|f0rmer/);
    expect((await running).summary.updated).toBe(4);
    expect((await running).outcome(a).changes).toMatchObject([{ path: ["value"], before: MASKED, after: MASKED }]);
    if (start === apply) expect(world.rows.get("b").value).toBe(`postgres://app:${CANARY}@db`);
  },
);

test.each([
  ["plain", CANARY, "c4nary"],
  ["JSON", JSON.stringify({ CANARY }), "s3cret"],
  ["a URL", encodeURIComponent(CANARY), "s3cret"],
  ["base64", base64(CANARY), base64(CANARY).slice(0, 12)],
  ["base64 of a longer text", base64(`user:${CANARY}:rest`), base64(`user:${CANARY}`).slice(12, 24)],
])("an echo of it in %s is masked in errors, retries, warnings and events", async (_, echo, telltale) => {
  const world = new World();
  world.before = (step, _name, ctx) => {
    if (step !== "write") return;
    ctx.warn(`saw ${echo}`);
    ctx.emit("reply", { body: echo });
    if (ctx.attempt === 1) throw new TryAgainLater(`busy with ${echo}`);
    throw new Error(`refused ${echo}`);
  };
  const output = await reported(apply(world, [Item("a", { value: secret(CANARY) })]));
  expect(output).toContain("refused ");
  expect(output).not.toContain(telltale);
});

test("an error whose cause holds the secret loses its cause", async () => {
  const world = new World();
  world.before = () => Promise.reject(new Error("request failed", { cause: { body: "c4nary-value" } }));
  expect(await reported(apply(world, [Item("a", { value: secret("c4nary-value") })]))).not.toContain("c4nary");
});

test("an immutable change, a short secret and one line of a long one are masked", async () => {
  const world = new World().seed("a", { zone: OLD });
  world.before = (_, name) => name === "b" && Promise.reject(new Error("bad pin 739, bad line second-line-of-key"));
  const result = await plan(world, [
    Item("a", { zone: secret(CANARY) }),
    Item("b", { value: secret("739"), password: "first\nsecond-line-of-key\n" }),
  ]);
  expect(result.outcome("Item/a").reason).toContain("zone cannot change from (secret) to (secret)");
  expect(result.outcome("Item/b").reason).toBe("bad pin (secret), bad line (secret)");
});

test.each([
  ["quoted again", 'long"c4nary\\value', String.raw`bad: long\\\"c4nary\\\\value`],
  ["as a part of its URL", "https://me:c4nary-value@db.example/", "no user has the password c4nary-value"],
])("a secret is masked when an error repeats it %s", async (_, value, message) => {
  const world = new World();
  world.before = () => Promise.reject(new Error(message));
  expect(await reported(apply(world, [Item("a", { value: secret(value) })]))).not.toContain("c4nary");
});

test("only the secret part of a map is masked, and all of the list that it replaces", async () => {
  const Process = defineTask({
    type: "Process",
    spec: { env: z.record(z.string(), z.string()), args: z.array(z.string()) },
    find: () => ({ env: { MODE: "slow", TOKEN: OLD }, args: [OLD] }),
    render: () => {},
  });
  const result = await plan(new World(), [
    Process("p", { env: { MODE: "fast", TOKEN: secret(CANARY) }, args: ["-p", secret(CANARY)] }),
  ]);
  expect(result.outcomes[0].changes).toMatchObject([
    { path: ["env", "MODE"], before: "slow", after: "fast" },
    { path: ["env", "TOKEN"], before: MASKED, after: MASKED },
    { path: ["args"], before: MASKED, after: ["-p", MASKED] },
  ]);
});

test("a secret output is given to the program only when it asks", async () => {
  const a = Item("a", { password: CANARY });
  const { password, id } = (await apply(new World(), [a])).outputs(a);
  expect(id).toBe("id-1");
  expect(password).toBeInstanceOf(Secret);
  expect(inspect(password)).toBe("(secret)");
  expect(password.reveal()).toBe(CANARY);
});

test("a value that shares a line with a secret is not secret", async () => {
  const plain = "#!/bin/bash\ntrue\n";
  const result = await plan(new World(), [
    Item("a", { value: text`#!/bin/bash\necho ${secret(CANARY)}\n` }),
    Item("b", { value: plain }),
  ]);
  expect(result.outcome("Item/b").changes).toEqual([{ path: ["value"], after: plain }]);
});
