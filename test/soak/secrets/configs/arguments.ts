import { defineConfig, text } from "@taskwright/core";
import * as host from "@taskwright/host";
import { word } from "./values.ts";

const tasks = [
  host.Command("argument", { command: ["false", word("argument")], check: ["false"], anyRoot: true }),
  host.Command("check", { command: ["false"], check: ["false", text`--key=${word("check")}`], anyRoot: true }),
  host.File("/hook", { contents: "", onChange: { command: ["false", word("hook")], anyRoot: true } }),
  host.File("/list", { contents: "", onChange: ["false", word("list")] }),
  host.Service("web", { unit: { Service: { ExecStart: ["/bin/web", word("unit")] } } }),
  host.User("web", { comment: word("user") }),
  host.Package("web", { version: text`1${word("package")}` }),
  host.BindMount("/mount", { source: text`/${word("mount")}` }),
];

export default defineConfig({ name: "arguments", contexts: [host.nodeup({ root: "./node" }, tasks)] });
