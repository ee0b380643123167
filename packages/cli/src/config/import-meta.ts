import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

const META = "__taskwright_meta";

/** Gives each bundled file its own `import.meta`. The declaration shares the first line, so line numbers hold. */
export const importMeta: Plugin = {
  name: "import-meta",
  setup(build) {
    build.initialOptions.define = { "import.meta": META, __dirname: `${META}.dirname`, __filename: `${META}.filename` };
    build.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!/import\s*\.\s*meta|__dirname|__filename/.test(source)) return undefined;
      const place = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
      return {
        contents: `const ${META} = __taskwright_describe(${place});${source.replace(/^\uFEFF?#!/, "//")}`,
        loader: "default",
      };
    });
  },
};

/** Code for the top of the bundle: what the declarations above call, and `require` for bundled CommonJS. */
export function prelude(file: string): string {
  return `import * as __taskwright_module from "node:module";
import * as __taskwright_url from "node:url";
const require = __taskwright_module.createRequire(${JSON.stringify(file)});
const __taskwright_describe = (place) => ({
  ...place,
  resolve: (name) => /^(\\.{0,2}\\/|\\w+:)/.test(name)
    ? new URL(name, place.url).href
    : __taskwright_url.pathToFileURL(__taskwright_module.createRequire(place.url).resolve(name)).href,
});`;
}
