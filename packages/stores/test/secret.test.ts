import { readdir } from "node:fs/promises";
import { inspect } from "node:util";
import { run } from "@taskwright/core";
import { Keypair, Secret } from "@taskwright/stores";
import { expect, test } from "vitest";
import { Step, site, snapshot, stores } from "./harness.ts";
import { scratch } from "./scratch.ts";

test("a secret and a CA outlive a rerun, a prune, a replace and a destroy", async () => {
  const dir = await scratch();
  const { apply, destroy } = site(dir);
  const tasks = [Secret("db"), Keypair("ca", { usage: "ca" })];
  const value = (await apply(tasks)).outputs(tasks[0]).value.reveal();
  expect(value).toMatch(/^[A-Za-z0-9]{32}$/);
  const before = await snapshot(dir);

  const longer = await apply([Secret("db", { length: 40 })]);
  expect(longer.warnings[0].message).toContain("never generated again");
  const results = [
    longer,
    await apply(tasks),
    await apply([], { deletionMode: "all" }),
    await apply(tasks, { replace: ["Secret/db", "Keypair/ca"] }),
    await destroy(tasks),
  ];
  for (const result of results) expect(result).toMatchObject({ ok: true, changed: false });
  expect(await snapshot(dir)).toEqual(before);
});

test("a given value is stored, changed and never shown", async () => {
  const { apply, plan } = site(await scratch());
  await apply([Secret("db", { value: "first-canary" })]);
  const changed = Secret("db", { value: "second-canary\n" });
  const echo = Step("echo", { input: changed.out.value, act: (input) => Promise.reject(new Error(`bad ${input}`)) });
  for (const running of [() => plan([changed]), () => apply([changed, echo])]) {
    const events = [];
    for await (const event of running()) events.push(event);
    expect(events.at(-1).updated).toBe(1);
    expect(inspect(events, { depth: null })).not.toContain("canary");
  }
  const kept = Secret("db");
  expect((await apply([kept])).outputs(kept).value.reveal()).toBe("second-canary\n");
  expect((await plan([changed])).changed).toBe(false);
});

test("a dry run plans the dependents, refuses writes and creates no directory", async () => {
  const dir = await scratch();
  const [db, ca] = [Secret("db"), Keypair("ca", { usage: "ca" })];
  const client = Keypair("client", { usage: "client", signer: ca.out.name });
  const write = { expand: (ctx) => ctx.services.configBase.write("x", "x").then(() => []) };
  const planned = await site(dir).plan([db, ca, client, Secret("copy", { value: db.out.value })]);
  expect(planned).toMatchObject({ ok: true, summary: { created: 4 } });
  expect((await site(dir).plan([write])).errors[0].message).toContain("may only read");
  expect(await readdir(dir)).toEqual([]);
});

test("the terraform target gets certificates, but no secret, and writes no store", async () => {
  const dir = await scratch();
  const { apply } = site(dir);
  const [db, ca] = [Secret("db"), Keypair("ca", { usage: "ca" })];
  const tasks = [db, ca, Keypair("client", { usage: "client", signer: ca.out.name })];
  expect(await apply(tasks, { target: "terraform" })).toMatchObject({ ok: true, summary: { skipped: 3 } });
  expect(await readdir(dir)).toEqual([]);

  const { certificate } = (await apply(tasks)).outputs(ca);
  const rendered = [];
  const users = [db.out.value, ca.out.privateKey, ca.out.certificate].map((input, index) =>
    Step(`s${index}`, { input, act: (text) => rendered.push(text) }),
  );
  expect((await apply([...tasks, ...users], { target: "terraform" })).summary.blocked).toBe(2);
  expect(rendered).toEqual([certificate]);
});

test("only a task that needs a config base misses it", async () => {
  const apply = (tasks) => run({ name: "shop", contexts: [stores({}, tasks)] }, { target: "direct" });
  expect((await apply([])).ok).toBe(true);
  expect((await apply([Secret("db")])).outcome("Secret/db").reason).toContain("Give stores a configBase option");
});

test("refuses a bad name or spec", async () => {
  const { plan } = site(await scratch());
  expect(() => Secret("../db")).toThrow("Secret/../db: a name in a store");
  expect((await plan([Secret("db", { value: "" })])).errors[0].message).toContain("it is empty");
  expect((await plan([Secret("db", { value: "abcdef", length: 9 })])).errors[0].message).toContain("not both");
});
