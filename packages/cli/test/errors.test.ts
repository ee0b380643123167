import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { config, project } from "./project.ts";

async function expectRefusal({ start, items }, message, flags = [], options = {}) {
  const { code, stdout, stderr } = await start(["run", "--target=direct", ...flags], options);
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).not.toContain("hunter2");
  expect({ code, stdout, written: items() }).toEqual({ code: 1, stdout: "", written: [] });
}

const OK = 'Item("ok")';
const NO_RENDERER = `import { defineTask } from "@taskwright/core";
const Bare = defineTask({ type: "Bare", spec: {}, find() {} });`;

test.each([
  ["a missing config", {}, /no tasks\.config\.ts in /],
  ["two configs", { "tasks.config.ts": config(OK), "tasks.config.js": "" }, /both tasks.config.ts and tasks.config.js/],
  ["a syntax error", config(OK, 'const a = { token: 1 "hunter2" };'), /tasks\.config\.ts:3: Expected "}"/],
  ["a stray word", config(OK, "const token = hunter2 hunter2;"), /tasks\.config\.ts:3: Expected ";"/],
  ["an open string", config(OK, 'const token = "hunter2;'), /tasks\.config\.ts:3: Unterminated string/],
  [
    "a syntax error in an import",
    { "tasks.config.ts": config(OK, 'import "./a/b.ts";'), "a/b.ts": "\nlet = ;" },
    /a\/b\.ts:2: /,
  ],
  ["a missing package", config(OK, 'import "left-out";'), /tasks\.config\.ts:3: .*"left-out".*installed/],
  [
    "a missing export",
    config(OK, 'import { Fiel } from "@taskwright/host"; Fiel("hunter2");'),
    /tasks\.config\.ts:3: .*@taskwright\/host.*Fiel/,
  ],
  ["an exception", config(OK, 'const token = "hunter2"; null.x;'), /tasks\.config\.ts:3: Cannot read/],
  ["an exception in a library", config(OK, 'Item("");'), /tasks\.config\.ts:3: Item needs a name/],
  ["bad JSON", config(OK, 'JSON.parse("hunter2");'), /tasks\.config\.ts:3: JSON/],
  ["an unhandled rejection", config(OK, 'Promise.reject(new Error("late"));'), /tasks\.config\.ts:3: late/],
  ["an await that never ends", config(OK, "await new Promise(() => {});"), /tasks\.config\.ts: .*never settles/],
  ["a computed import", config(OK, 'const name = "./hunter2.ts"; await import(name);'), /tasks\.config\.ts.*full URL/],
  ["no default export", "export const config = {};", /tasks\.config\.ts: it has no default export/],
  ["a wrong default export", "export default () => {};", /tasks\.config\.ts: its default export is a function/],
  ["a config without a name", "export default { contexts: [] };", /tasks\.config\.ts: the config needs a name/],
  ["a bad spec", config(`${OK}, Item("a", { zone: 1 })`), /Item\/a.*zone/],
  ["a duplicate key", config(`${OK}, Item("a"), Item("a", { value: 1 })`), /Item\/a/],
  [
    "a cycle",
    config(`${OK}, Item("a", {}, { dependsOn: ["Item/b"] }), Item("b", {}, { dependsOn: ["Item/a"] })`),
    /cycle.*Item\/a.*Item\/b/,
  ],
  ["a missing renderer", config(`${OK}, Bare("a")`, NO_RENDERER), /Bare.*render/],
])("%s gives one message and writes nothing", (_, files, message) => expectRefusal(project(files), message));

test.each([
  [["-c", "other.ts"], /other\.ts: no such config file/],
  [["--target=dierct"], /unknown target "dierct".*tasks\.config\.ts has: dryrun, direct, disk/],
  [["--only", "Item/none"], /Item\/none matches no task/],
  [["--only", ""], /--only.*empty/],
  [["--max-task-duration", "90"], /bare number.*90s/],
  [["--concurrency", "0"], /--concurrency.*from 1 up/],
  [["--lifecycle-overrides", "Item"], /SELECTOR=LIFECYCLE/],
  [["--lifecycle-overrides", "Item=Never"], /unknown lifecycle "Never"/],
  [["--output", "yaml"], /text, json/],
  [["other.ts"], /too many arguments/],
])("%j is refused", (flags, message) => expectRefusal(project(config(OK)), message, flags));

test("an unreachable cluster stops the run before a host file is written", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");

  const scratch = project({
    kubeconfig: JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": "closed",
      clusters: [{ name: "closed", cluster: { server: `https://127.0.0.1:${port}` } }],
      users: [{ name: "me", user: { token: "hunter2" } }],
      contexts: [{ name: "closed", context: { cluster: "closed", user: "me" } }],
    }),
    "deploy/map.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n",
    "tasks.config.ts": `import { defineConfig } from "@taskwright/core";
      import { File, nodeup } from "@taskwright/host";
      import { kubernetes, manifests } from "@taskwright/kubernetes";
      const host = nodeup({ root: "./node" }, [File("/etc/motd", { contents: "hello" })]);
      export default defineConfig({ name: "shop", contexts: [host, kubernetes({ namespace: "shop" }, [manifests("./deploy")])] });`,
  });
  await expectRefusal(scratch, `127.0.0.1:${port}`, [], { env: { KUBECONFIG: `${scratch.dir}/kubeconfig` } });
  expect(scratch.has("node")).toBe(false);
});

test("TASKWRIGHT_DEBUG adds a stack trace through the user's own files", async () => {
  const { start } = project(config(OK, 'function load() { throw new Error("no") }\nload();'));
  const { stderr } = await start(["run"], { env: { TASKWRIGHT_DEBUG: "1" } });
  expect(stderr).toMatch(/at load \(tasks\.config\.ts:3\)\n +at tasks\.config\.ts:4/);
});
