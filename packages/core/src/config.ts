import type { DeclaredContext } from "./define-context.ts";

export interface Config {
  /** Marks ownership. Under another name, a run sees nothing of the old name's as its own. */
  readonly name: string;
  readonly contexts: readonly DeclaredContext[];
  /** Where relative paths start. The CLI uses the config file's directory, and the library the working directory. */
  readonly dir?: string;
}

const NAME = /^[a-z0-9]([\w.-]*[a-z0-9])?$/i;

/** Checks a config's outline. Its tasks are checked when it runs. */
export function defineConfig(config: Config): Config {
  checkName("the config", config?.name);
  if (!Array.isArray(config.contexts)) throw new TypeError("the config needs a list of contexts");

  const names = new Set<string>();
  for (const [index, context] of config.contexts.entries()) {
    if (!context?.members) throw new TypeError(`contexts[${index}] is not a context. Tasks go inside one`);
    checkName(`contexts[${index}]`, context.name);
    if (names.has(context.name)) {
      throw new TypeError(
        `two contexts are named "${context.name}" and would prune each other. Give one a name option`,
      );
    }
    names.add(context.name);
  }
  return config;
}

function checkName(owner: string, name: unknown): void {
  if (typeof name === "string" && NAME.test(name)) return;
  throw new TypeError(`${owner} needs a name of letters, digits, ".", "_" and "-", not ${JSON.stringify(name)}`);
}
