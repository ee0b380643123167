import { isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import { ownCopy } from "./own-copies.ts";

/** What the config's imports came to. */
export interface Imports {
  /** The specifier behind each URL that Node is left to load. */
  readonly specifiers: Map<string, string>;
  usesOwnCopies: boolean;
  usesOtherPackages: boolean;
}

/** Leaves installed JavaScript to Node, by its full URL. The user's own files, and any TypeScript, are bundled. */
export function packageImports(imports: Imports): Plugin {
  return {
    name: "packages",
    setup(build) {
      build.onResolve({ filter: /^[^./#]/ }, async ({ path: specifier, kind, importer, resolveDir, pluginData }) => {
        if (pluginData === imports || kind === "entry-point") return undefined;
        if (isBuiltin(specifier)) return { path: specifier, external: true };
        if (specifier.startsWith("file:")) return { path: fileURLToPath(specifier) };

        const found = await build.resolve(specifier, { kind, importer, resolveDir, pluginData: imports });
        const isInstalled = found.errors.length === 0;
        if (isInstalled && !/\.([cm]?js|node)$/.test(found.path)) return undefined;
        const url = isInstalled ? pathToFileURL(found.path).href : ownCopy(specifier);
        if (!url) return undefined;

        imports.specifiers.set(url, specifier);
        imports.usesOwnCopies ||= !isInstalled;
        imports.usesOtherPackages ||= !ownCopy(specifier);
        return { path: kind === "require-call" ? fileURLToPath(url) : url, external: true };
      });
    },
  };
}
