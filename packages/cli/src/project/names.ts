import { isBuiltin } from "node:module";
import { basename } from "node:path";
import { esbuild } from "../config/esbuild.ts";
import { template } from "./files.ts";

/** What each placeholder in the package template stands for. */
export async function namesFor(name: string): Promise<Record<string, string>> {
  if (!/^(@[a-z0-9][a-z0-9-]*\/)?[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new Error(`"${name}" is not a package name. Use lower-case words, as in dns, feature-flags or @shop/dns`);
  }
  const folder = basename(name);
  if (folder === "dryrun" || folder === "direct")
    throw new Error(`"${folder}" is taken: --target=${folder} has a meaning`);
  const camel = folder.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  return {
    // Node's own module of that name would always win an import.
    "acme-package": isBuiltin(name) ? `taskwright-${name}` : name,
    "acme-name": folder,
    acme: (await isFree(camel)) ? camel : `${camel}Context`,
    Acme: camel.replace(/^./, (letter) => letter.toUpperCase()),
  };
}

/** Whether the context can have this name: no keyword, and no word of the code that declares or imports it. */
async function isFree(identifier: string): Promise<boolean> {
  const users = Object.entries(template("package")).filter(
    ([file, text]) => file.endsWith(".ts") && /\bacme\b(?!-)/.test(text),
  );
  if (
    users.some(([, text]) =>
      text
        .replace(/\/[/*].*/g, "")
        .split(/\W+/)
        .includes(identifier),
    )
  )
    return false;
  return esbuild.transform(`export const ${identifier} = 0`, { logLevel: "silent" }).then(
    () => true,
    () => false,
  );
}
