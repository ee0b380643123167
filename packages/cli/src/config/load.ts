import { dirname, resolve } from "node:path";
import { type Config, defineConfig } from "@taskwright/core";
import { CODE_URL, shortPath, thrownAt, withoutCode } from "../output/places.ts";
import { type Compiled, compile } from "./compile.ts";
import { fallBackToOwnCopies } from "./fallback-hook.ts";
import { findConfig } from "./find.ts";

/** Node's own `import()`, which loader.cjs passes to each chunk of the bundle. */
declare function importModule(url: string): Promise<{ default?: unknown }>;

/** Finds, compiles and runs a config file. Each error is one message that names the file. */
export async function loadConfig(given?: string): Promise<{ config: Config; file: string }> {
  const file = findConfig(given);
  const compiled = await compile(file);
  if (compiled.usesOwnCopies && compiled.usesOtherPackages) fallBackToOwnCopies();
  try {
    const config = checkExport(await evaluate(compiled.code));
    return { config: { ...config, dir: resolve(dirname(file), config.dir ?? ".") }, file: shortPath(file) };
  } catch (error) {
    throw new Error(`${thrownAt(error) ?? shortPath(file)}: ${explain(error, compiled)}`, { cause: error });
  }
}

async function evaluate(code: string): Promise<unknown> {
  const { promise, resolve: done, reject: fail } = Promise.withResolvers<unknown>();
  const onIdle = (): void => fail(new Error("it awaits a promise that never settles"));
  process.on("uncaughtException", fail).on("beforeExit", onIdle);
  try {
    importModule(CODE_URL + Buffer.from(code).toString("base64"))
      // A rejection that the config left unhandled surfaces first, and so before any write.
      .then((module) => setImmediate(done, module.default), fail);
    return await promise;
  } finally {
    process.off("uncaughtException", fail).off("beforeExit", onIdle);
  }
}

function checkExport(exported: unknown): Config {
  if (typeof exported === "object" && exported !== null && "contexts" in exported)
    return defineConfig(exported as Config);
  const kind = Array.isArray(exported)
    ? "a list"
    : typeof exported === "object"
      ? "an object without contexts"
      : `a ${typeof exported}`;
  const problem =
    exported === undefined || exported === null ? "it has no default export" : `its default export is ${kind}`;
  throw new Error(`${problem}. End it with: export default defineConfig({ name, contexts })`);
}

function explain(error: unknown, { specifiers }: Compiled): string {
  if (!(error instanceof Error)) return typeof error === "string" ? error : "it threw something that is not an Error";
  if (error.message.includes(CODE_URL)) {
    return "import() of a computed name needs a full URL, such as new URL(name, import.meta.url), of a JavaScript file";
  }
  return (
    withoutCode(error.message || error.name)
      .replace(/file:\/\/[^\s'"]+/g, (url) => specifiers.get(url) ?? url)
      // V8 quotes the text that `JSON.parse` stopped at.
      .replace(/^.* is not valid JSON$/s, "JSON.parse was given text that is not valid JSON")
  );
}
