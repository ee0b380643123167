import { expect, test } from "vitest";
import { config, project } from "./project.ts";

const TWO_CONTEXTS = `import { defineConfig } from "@taskwright/core";
import { Item, store } from "./store.ts";
const db = Item("db", {});
const web = Item("web", { value: db.out.id });
export default defineConfig({
  name: "test",
  contexts: [store({}, [web, db]), store({ name: "other" }, [Item("dns", { value: web.out.id })])],
});`;

const LOGIN = `import { defineTask, z } from "@taskwright/core";
const Login = defineTask({
  type: "Login",
  spec: { user: z.string() },
  find: () => ({ user: "admin" }),
  render() {},
  outputs: { user: ({ user }) => user, password: () => secret("hunter2-hunter2") },
});`;

test("list gives each task after those it needs, and writes nothing", async () => {
  const { tasks, items } = project(TWO_CONTEXTS);
  expect(await tasks("list")).toEqual({
    code: 0,
    stderr: "",
    stdout: "store  Item/db\nstore  Item/web  after Item/db\nother  Item/dns  after store:Item/web\n",
  });
  expect(JSON.parse((await tasks("list", "-o", "json")).stdout).at(-1)).toEqual({
    context: "other",
    key: "Item/dns",
    needs: [{ context: "store", key: "Item/web" }],
  });
  expect(items()).toEqual([]);
});

test.each(["list", "graph", "outputs"])("%s prints no half answer for a config that is refused", async (command) => {
  const { tasks } = project(config('Item("a", {}), Item("a", {})'));
  expect(await tasks(command)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("Item/a") });
});

test("graph draws the contexts and the edges, for Mermaid and for Graphviz", async () => {
  const { tasks } = project(TWO_CONTEXTS);
  expect((await tasks("graph")).stdout).toBe(`flowchart LR
  subgraph c0["store"]
    t0["Item/db"]
    t1["Item/web"]
  end
  subgraph c1["other"]
    t2["Item/dns"]
  end
  t0 --> t1
  t1 --> t2
`);
  const { stdout } = await tasks("graph", "-o", "dot");
  expect(stdout).toMatch(/^digraph "test" \{\n.*t0 \[label="Item\/db"\];.*t0 -> t1;\n {2}t1 -> t2;\n\}\n$/s);
});

test("a name stays a label in both languages", async () => {
  const { tasks } = project(config(`Item(${JSON.stringify('a"]; <b>&lt;\\N`x`')}, {})`));
  expect((await tasks("graph")).stdout).toContain('t0["Item/a#34;#93;#59; #60;b#62;#38;lt#59;#92;N#96;x#96;"]\n');
  expect((await tasks("graph", "-o", "dot")).stdout).toContain('t0 [label="Item/a\\"]; <b>&amp;lt;\\\\N`x`"];\n');
});

test("outputs gives what exists now, and says what does not", async () => {
  const { tasks, items } = project(TWO_CONTEXTS);
  expect(await tasks("outputs")).toMatchObject({
    code: 0,
    stdout: "{}\n",
    stderr: expect.stringContaining("no outputs yet from 3 tasks"),
  });
  expect(await tasks("outputs", "Item/db")).toMatchObject({ code: 1, stdout: "" });
  expect(items()).toEqual([]);

  await tasks("run", "--target=direct");
  expect(JSON.parse((await tasks("outputs")).stdout)).toEqual({
    store: { "Item/db": { id: "id-db" }, "Item/web": { id: "id-web" } },
    other: { "Item/dns": { id: "id-dns" } },
  });
  expect(JSON.parse((await tasks("outputs", "--only=other")).stdout).other).toEqual({ "Item/dns": { id: "id-dns" } });
  expect((await tasks("outputs", "store:Item/web", "id")).stdout).toBe('"id-web"\n');
  expect((await tasks("outputs", "Item/web", "id", "--raw")).stdout).toBe("id-web");
});

test("a secret output shows only when it is asked for by name", async () => {
  const { tasks } = project(config('Login("db", { user: "admin" })', LOGIN));
  const masked = { user: "admin", password: "(secret)" };
  expect(JSON.parse((await tasks("outputs")).stdout)).toEqual({ store: { "Login/db": masked } });
  expect(JSON.parse((await tasks("outputs", "Login/db")).stdout)).toEqual(masked);
  expect(await tasks("outputs", "Login/*", "password")).toMatchObject({ code: 1, stdout: "" });
  expect((await tasks("outputs", "Login/db", "password", "--raw")).stdout).toBe("hunter2-hunter2");
});

test.for([
  [["run", "--prun"], "--prune"],
  [["run", "--taget=direct"], "--target"],
  [["run", "-target", "direct"], "--target"],
  [["kube", "apply", "--no-prun"], "--no-prune"],
  [["lst"], "list"],
  [["plan"], "tasks run shows what would change"],
  [["run", "--target=driect"], "Did you mean direct?"],
  [["run", "--only=Login/bd"], "Did you mean Login/db?"],
  [["outputs", "Login/bd"], "Did you mean Login/db?"],
  [["outputs", "Login/db", "pasword"], "Did you mean password?"],
])("a slip in %j gets a suggestion", async ([args, suggestion]) => {
  const { tasks } = project(config('Login("db", { user: "admin" })', LOGIN));
  expect(await tasks(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(suggestion) });
});
