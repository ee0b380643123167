import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join, relative } from "node:path";
import { build, transform } from "esbuild";

const root = import.meta.dirname;
const dist = join(root, "dist");
const builtIns = JSON.parse(await readFile(join(root, "src/config/built-ins.json"), "utf8"));
const target = "node26";
// Names stay, for stack traces.
const minify = { minifyWhitespace: true, minifySyntax: true, lineLimit: 500 };

// Core exports all of zod, and its translations would be 40% of what every run loads.
const englishOnly = {
  name: "english-only",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

// tsyringe expects its polyfill to have run, and split chunks keep no order but that of their imports.
const polyfill = createRequire(join(root, "../core/")).resolve("reflect-metadata/lite");
const polyfillFirst = {
  name: "polyfill-first",
  setup: (bundler) =>
    bundler.onLoad({ filter: /tsyringe.dist.esm\w+.index\.js$/ }, async ({ path }) => ({
      contents: `import ${JSON.stringify(polyfill)};\n${await readFile(path, "utf8")}`,
    })),
};

// Every file lands directly in dist, so any of them finds the others beside its own `import.meta.url`.
const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: {
    main: "./src/main.ts",
    ...Object.fromEntries(builtIns.map((name) => [basename(name), name])),
  },
  entryNames: "entry.[name].[hash]",
  outdir: dist,
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target,
  conditions: ["@taskwright/source"],
  // ES modules keep their named exports under import(), and what is unused can be left out.
  mainFields: ["module", "main"],
  external: ["esbuild"],
  plugins: [englishOnly, polyfillFirst],
  logLevel: "warning",
}).catch(() => process.exit(1));

const written = new Set();

// A command that starts during a build must not meet half a file.
async function write(name, contents) {
  const path = join(dist, name);
  await writeFile(`${path}.${process.pid}`, contents);
  await rename(`${path}.${process.pid}`, path);
  written.add(name);
}

await mkdir(dist, { recursive: true });
await write("loader.cjs", await readFile(join(root, "src/loader.cjs")));

// Only ES modules can be split, and only scripts can be cached, so each chunk is rewritten as a function for the loader.
await Promise.all(
  outputFiles.map(async ({ path, text }) => {
    const { code } = await transform(text, {
      ...minify,
      target,
      format: "cjs",
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "__chunkUrl" },
      banner: '(function (module, require, __chunkUrl, importModule) { "use strict";',
      footer: "})",
    });
    await write(basename(path), code);
  }),
);

const { cacheOf, compile, load } = createRequire(import.meta.url)("./dist/loader.cjs");
const entries = Object.entries(metafile.outputs).flatMap(([path, { exports }]) => {
  const [, name] = /^entry\.([\w-]+)\./.exec(basename(path)) ?? [];
  return name ? [{ name, exports, chunk: `./${basename(path)}` }] : [];
});

// V8 compiles a function when it first runs, so the cache holds more once the packages have been loaded.
for (const { chunk } of entries) load(chunk);
for (const { path } of outputFiles) {
  const chunk = `./${basename(path)}`;
  await write(basename(cacheOf(chunk)), compile(chunk).script.createCachedData());
}

// The bin requires its entry. Configs and Node import the others, by these fixed names.
for (const { name, exports, chunk } of entries) {
  const loaded = `require("./loader.cjs").load("${chunk}")`;
  const prelude = 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';
  if (name === "main") await write("main.cjs", `module.exports = ${loaded};\n`);
  else await write(`${name}.js`, `${prelude}\nexport const { ${exports.join(", ")} } = ${loaded};\n`);
}

// The declarations of the bundled packages, for a project that has installed nothing but the CLI.
const types = join(dist, "types");
await rm(types, { recursive: true, force: true });
for (const name of builtIns.map((name) => basename(name))) {
  const built = join(root, "..", name, "dist");
  for (const file of await readdir(built, { recursive: true })) {
    if (!file.endsWith(".d.ts")) continue;
    const copy = join(types, name, file);
    const text = (await readFile(join(built, file), "utf8"))
      .replace(/^(\/\/# sourceMappingURL=.*|import "reflect-metadata.*)$/gm, "")
      .replace(
        /(from |import\()"@taskwright\/(\w+)(?:\/(\w+))?"/g,
        (_, start, other, entry = "index") => `${start}"./${relative(dirname(copy), join(types, other, entry))}.js"`,
      );
    await mkdir(dirname(copy), { recursive: true });
    await writeFile(copy, text);
  }
}
written.add("types");

for (const name of await readdir(dist)) {
  if (!written.has(name) && !/\.\d+$/.test(name)) await rm(join(dist, name), { recursive: true, force: true });
}
