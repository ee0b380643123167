import { join } from "node:path";
import { expect, test } from "vitest";
import { config, eventsOf, project } from "./project.ts";

const APPLY = ["run", "--target=direct"];

test("previews, applies, converges and repairs a host file, with detailed exit codes", async () => {
  const { tasks, has, write } = project(`
    import { defineConfig } from "@taskwright/core";
    import { File, nodeup } from "@taskwright/host";
    const motd = File("/etc/motd", { contents: "one\\ntwo\\n" });
    export default defineConfig({ name: "shop", contexts: [nodeup({ root: "./node" }, [motd])] });`);

  expect(await tasks("run")).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/\+ create +File/) });
  expect((await tasks("run", "--detailed-exitcode")).code).toBe(2);
  expect(has("node")).toBe(false);
  expect((await tasks(...APPLY)).stdout).toContain("+ created  nodeup  File//etc/motd\n");
  expect(await tasks("run", "--detailed-exitcode")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^No changes/),
  });

  write({ "node/etc/motd": "one\n2\n" });
  const repair = await tasks("run", "--target=local", "--detailed-exitcode");
  expect(repair).toMatchObject({ code: 2, stdout: expect.stringMatching(/- 2\n +\+ two\n/) });
  expect((await tasks("run", "--detailed-exitcode")).code).toBe(0);
});

test("a plan is grouped by context, in an order that timing does not change", async () => {
  const { tasks } = project({
    "store/gone": "{}",
    "store/web": '{"value":{"replicas":2}}',
    "store/db": '{"zone":"a"}',
    "tasks.config.ts": `import { defineConfig, secret } from "@taskwright/core";
      import { Item, store } from "./store.ts";
      const db = Item("db", { zone: "b" });
      const first = store({}, [db, Item("dns", { value: db.out.id }), Item("web", { value: { replicas: 3 } })]);
      const second = store({ name: "other" }, [Item("key", { value: secret("hunter2") })]);
      export default defineConfig({ name: "test", contexts: [first, second] });`,
  });
  expect((await tasks("run", "--replace", "Item/db")).stdout).toBe(`store
  ± replace Item/db  deleted, then created again
      ~ zone: "a" → "b"  (forces replacement)

  + create  Item/dns
      + value: (known after apply)

  ~ update  Item/web
      ~ value.replicas: 2 → 3

  ? keep    Item/gone  no longer declared; --prune deletes it

other
  + create  Item/key
      + value: (secret)

Plan: 2 to create, 1 to update, 1 to replace, 1 kept until --prune.
`);
});

test("only --prune deletes what is no longer declared, and only --yes destroys", async () => {
  const { tasks, write, items } = project(config('Item("a"), Item("b"), Item("c")'));
  await tasks(...APPLY);
  write(config('Item("a"), Item("b")'));
  await tasks(...APPLY);
  expect(items()).toEqual(["a", "b", "c"]);
  await tasks(...APPLY, "--prune");
  expect(items()).toEqual(["a", "b"]);

  for (const flags of [[], ["--target=direct"], ["--target=disk"], ["--yes", "--target=dryrun"]]) {
    expect((await tasks("destroy", ...flags)).stdout).toContain("Plan: 2 to delete.");
  }
  expect(items()).toEqual(["a", "b"]);
  await tasks("destroy", "--yes", "--only", "Item/b");
  expect(items()).toEqual(["a"]);
  expect(await tasks("destroy", "--yes")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Done: 1 deleted."),
  });
  expect(items()).toEqual([]);
});

test("lists may be repeated or comma-separated", async () => {
  const { tasks, items } = project(config('..."abcde".split("").map((name) => Item(name))'));
  await tasks(...APPLY, "--only", "Item/a, Item/b", "--only=Item/c,Item/d", "--lifecycle-overrides", "Item/b=Ignore");
  expect(items()).toEqual(["a", "c", "d"]);
});

test("--concurrency, --phase and --out reach the engine", async () => {
  const { start, dir } = project({
    "sub/tasks.config.ts": `import { defineConfig, defineContext, defineTarget } from "@taskwright/core";
      import { Item } from "../store.ts";
      let running = 0;
      async function during() {
        console.error("running", ++running);
        await new Promise((done) => setTimeout(done, 20));
        running--;
      }
      const probe = defineContext({
        kind: "probe",
        targets: [defineTarget({ name: "disk" })],
        phases: { early: ({ name }) => (name === "c" ? "Ignore" : undefined) },
        services: (_, { out, dir }) => ({ dir: () => (console.error(out), dir) }),
      });
      export default defineConfig({ name: "t", contexts: [probe({}, ["a", "b", "c"].map((n) => Item(n, { during })))] });`,
  });
  const { stderr } = await start([...APPLY, "-c", "sub", "--concurrency=1", "--phase=early", "--out=tf"]);
  expect(stderr).toBe(`${join(dir, "tf")}\nrunning 1\nrunning 1\n`);
});

test("a failure is explained with its place, and what it blocks is only summarised", async () => {
  const { tasks } = project(
    config(
      'db, ...Array.from({ length: 50 }, (_, n) => Item("user" + n, { value: db.out.id }))',
      'const db = Item("db", { value: secret("hunter2") }, { source: "db.yaml:7" });\nItem.definition.render = () => { throw new Error("no room for hunter2") };',
    ),
  );
  const { code, stdout, stderr } = await tasks(...APPLY, "--detailed-exitcode");
  expect(code).toBe(1);
  expect(stdout).toContain(
    "✗ cannot create Item/db  store, db.yaml:7, a write was attempted\n    no room for (secret)\n",
  );
  expect(stdout).toContain("50 tasks blocked: waits for Item/db, which failed\n");
  expect(stdout.split("\n").length).toBeLessThan(12);
  expect(stderr).toBe("error: db.yaml:7: Item/db: no room for (secret)\n");
});

test("a task without a source is placed by where it threw", async () => {
  const { tasks } = project(config('Item("a", { during })', 'function during() { throw new Error("no") }'));
  expect((await tasks(...APPLY)).stderr).toBe("error: tasks.config.ts:3: Item/a: no\n");
});

test("JSON is one event a line for any value, with nothing else on stdout", async () => {
  const value = "{ big: 2n ** 64n, bytes: Buffer.from([0, 255]), id: a.out.id, key: secret('hunter2') }";
  const { tasks } = project(config(`a, Item("b", { value: ${value} })`, 'const a = Item("a"); console.log("hello");'));
  const result = await tasks("run", "--output", "json");
  expect(eventsOf(result).find(({ type, key }) => type === "outcome" && key === "Item/b").changes[0].after).toEqual({
    big: "18446744073709551616",
    bytes: { base64: "AP8=" },
    id: "(known after apply)",
    key: "(secret)",
  });
  expect(result.stdout.split("\n").slice(-2)).toEqual([
    '{"type":"summary","created":2,"updated":0,"deleted":0,"unchanged":0,"skipped":0,"blocked":0,"failed":0}',
    "",
  ]);
  expect(result.stderr).toBe("hello\n");
});

test("JSON ends with a summary when the config does not load", async () => {
  const result = await project("export default {").tasks("run", "-o", "json");
  expect(result.code).toBe(1);
  expect(eventsOf(result)).toEqual([
    { type: "error", message: expect.stringContaining("tasks.config.ts:1") },
    { type: "summary", created: 0, updated: 0, deleted: 0, unchanged: 0, skipped: 0, blocked: 0, failed: 0 },
  ]);
});

test("help lists the commands and their flags", async () => {
  const { tasks } = project();
  expect(await tasks("--help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/run .*\n.*destroy/s) });
  expect((await tasks("run", "--help")).stdout).toContain("--max-task-duration");
  expect((await tasks("--version")).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
