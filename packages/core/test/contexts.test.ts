import { expect, test, vi } from "vitest";
import { defineContext, defineService, defineTarget, defineTask, run, TryAgainLater, text } from "../src/index.ts";
import { Item, memory, memoryTarget, messages, statuses, World } from "./world.ts";

function recording(log, overrides = {}) {
  const world = Object.assign(new World(), { before: (step, name) => log.push(`${step} ${name}`) });
  const step = (name, result) => () => {
    log.push(name);
    return result;
  };
  return defineContext({
    kind: "recording",
    targets: [memoryTarget],
    services: () => ({
      world: () => Object.assign(world, { [Symbol.dispose]: step("dispose") }),
      unused: step("unused"),
    }),
    prepare: step("prepare"),
    open: step("open"),
    owned: step("owned", []),
    close: step("close"),
    ...overrides,
  });
}
const runOf = (contexts, options = {}) => run({ name: "test", contexts }, { target: "direct", ...options });

test.each([
  ["direct", ["prepare", "open", "owned", "find a", "write a", "close", "dispose"]],
  ["dryrun", ["prepare", "owned", "find a", "dispose"]],
])("the run-wide steps on target %s", async (target, expected) => {
  const log = [];
  await runOf([recording(log)({}, [Item("a")])], { target });
  expect(log).toEqual(expected);
});

test("no context opens until all have prepared", async () => {
  const log = [];
  const unreachable = recording([], { prepare: () => Promise.reject(new Error("connection refused")) });
  const result = await runOf([recording(log)({}, [Item("a")]), unreachable({ name: "far" }, [])]);
  expect(messages(result)).toEqual(["far: connection refused"]);
  expect(log).toEqual(["prepare"]);
});

test("an open that must wait is retried, and close follows a cancelled run", async () => {
  const log = [];
  const controller = new AbortController();
  const open = (ctx) => {
    if (ctx.attempt === 1) throw new TryAgainLater("locked");
    controller.abort();
  };
  await runOf([recording(log, { open })({}, [Item("a")])], { signal: controller.signal });
  expect(log).toEqual(["prepare", "close"]);
});

test("two contexts with one scope are refused", async () => {
  const scoped = recording([], { scope: () => "the inventory shop" });
  expect(messages(await runOf([scoped({ name: "a" }, []), scoped({ name: "b" }, [])]))).toEqual([
    "contexts a and b share the inventory shop, and would prune each other",
  ]);
});

test("a named target applies its contexts, reads others for outputs, and does not touch the rest", async () => {
  const [readLog, idleLog] = [[], []];
  const elsewhere = { targets: [defineTarget({ name: "elsewhere" })] };
  const [world, far] = [new World(), new World().seed("a")];
  const a = Item("a", { value: "drifted" });
  const result = await runOf(
    [
      recording(readLog, elsewhere)({ name: "read", services: { world: far } }, [a]),
      recording(idleLog, elsewhere)({ name: "idle" }, [Item("c"), { expand: () => idleLog.push("expand") }]),
      memory({ world }, [Item("b", { value: a.out.id })]),
    ],
    { target: "memory", deletionMode: "all" },
  );
  expect(statuses(result)).toEqual({ a: "skipped", b: "created", c: "skipped" });
  expect([readLog, far.calls, idleLog]).toEqual([["prepare"], ["find a"], []]);
});

test("a source expands into tasks, prepare may rename them, and references follow", async () => {
  const log = [];
  const a = Item("a");
  const source = { expand: async () => [Item("x"), Item("y")] };
  const prefixed = recording(log, {
    prepare: (_, tasks) => tasks.map((task) => task.with({ name: `ns/${task.name}` })),
  });
  const result = await runOf([prefixed({}, [Item("b", { value: a.out.id }, { dependsOn: [source] }), a, source])]);
  expect(log.filter((call) => call.startsWith("write"))).toEqual([
    "write ns/a",
    "write ns/x",
    "write ns/y",
    "write ns/b",
  ]);
  expect(result.outcome(a).key).toBe("Item/ns/a");
});

test("a type infers order by key, and waits until it is ready, but not in a dry run", async () => {
  const log = [];
  const Child = defineTask({
    type: "Child",
    spec: {},
    follows: () => ["Item/parent", "Item/undeclared"],
    find: () => ({ state: "pending" }),
    render: () => {},
    ready: (ctx) => ({ state: `after ${ctx.outcome("Item/parent").status}` }),
    outputs: { state: ({ state }) => state },
  });
  const child = Child("c");
  const contexts = () => [recording(log)({}, [child, Item("parent")])];
  expect((await runOf(contexts())).outputs(child)).toEqual({ state: "after created" });
  expect((await runOf(contexts(), { target: "dryrun" })).outputs(child)).toEqual({ state: "pending" });
});

test("a package's own service is made once for each context", async () => {
  const made = [];
  const Counter = defineService("counter", ({ contextName }) => made.push(contextName));
  const Counted = defineTask({
    type: "Counted",
    spec: {},
    find: (ctx) => ({ n: ctx.resolve(Counter) }),
    render: () => {},
  });
  const world = new World();
  await runOf([memory({ world }, [Counted("a"), Counted("b")]), memory({ world, name: "second" }, [Counted("a")])]);
  expect(made).toEqual(["memory", "second"]);
});

test.each([
  ["memory", ["named"]],
  ["other", ["generic"]],
  ["dryrun", []],
])("on target %s the renderers called are %j", async (target, expected) => {
  const called = [];
  const render = { memory: () => void called.push("named"), default: () => void called.push("generic") };
  const Both = defineTask({ type: "Both", spec: {}, find: () => undefined, render });
  const result = await runOf(
    [memory({ world: new World(), targets: [defineTarget({ name: "other" })] }, [Both("a")])],
    { target },
  );
  expect(result.summary.created).toBe(1);
  expect(called).toEqual(expected);
});

test("a target that is not live gets every task without find, with its own spelling of outputs", async () => {
  let written;
  const script = defineTarget({
    name: "script",
    live: false,
    create: () => [],
    output: (_, task, output) => `$${task.name}_${output}`,
    finish: (lines, { out }) => {
      written = { out, lines };
    },
  });
  const Line = defineTask({
    ...Item.definition,
    type: "Line",
    render: { script: (ctx, { name, spec }) => void ctx.resolve(script).push(`${name}=${spec.value}`) },
  });
  const world = new World().seed("a").seed("old");
  const a = Line("a", { value: "1" });
  await runOf([memory({ world, targets: [script] }, [a, Line("b", { value: text`${a.out.id}!` })])], {
    target: "script",
    out: "dir",
    deletionMode: "all",
  });
  expect(written).toEqual({ out: "dir", lines: ["a=1", "b=$a_id!"] });
  expect(world.calls).toEqual([]);
});

test("tasks, references, secrets and errors from another copy of core work", async () => {
  vi.resetModules();
  const other = await import("../src/index.ts");
  expect(other.TryAgainLater).not.toBe(TryAgainLater);
  const Foreign = other.defineTask({
    type: "Foreign",
    spec: {},
    find: (ctx) => (ctx.attempt === 1 ? Promise.reject(new other.TryAgainLater("soon")) : {}),
    render: () => {},
    outputs: { token: () => other.secret("c4nary") },
  });
  const [world, foreign] = [new World(), Foreign("f")];
  const result = await runOf([memory({ world }, [foreign, Item("a", { value: other.text`<${foreign.out.token}>` })])]);
  expect(world.rows.get("a").value).toBe("<c4nary>");
  expect(JSON.stringify(result)).not.toContain("c4nary");
});

test("a context that is only read may recall published outputs in place of finding them", async () => {
  const log = [];
  const recall = (_, { name }) => (name === "a" ? { id: "published" } : undefined);
  const cloud = recording(log, { targets: [defineTarget({ name: "cloud" })], recall });
  const [world, a] = [new World(), Item("a")];
  await runOf([cloud({}, [a]), memory({ world }, [Item("b", { value: a.out.id })])], { target: "memory" });
  expect(world.rows.get("b").value).toBe("published");
  expect(log).toEqual(["prepare"]);
});

test.each(["memory", "memory:Item/b"])("--only %s does not contact other contexts", async (selector) => {
  const log = [];
  const contexts = [recording(log)({}, [Item("a")]), memory({ world: new World() }, [Item("b")])];
  expect(statuses(await runOf(contexts, { only: [selector] }))).toEqual({ a: "skipped", b: "created" });
  expect(log).toEqual([]);
});
