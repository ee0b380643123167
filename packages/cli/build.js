import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

const root = import.meta.dirname;
const dist = join(root, "dist");
const builtIns = JSON.parse(await readFile(join(root, "src/config/built-ins.json"), "utf8"));

// Every file lands directly in dist, so any of them finds the others beside its own `import.meta.url`.
const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: {
    main: "./src/main.ts",
    "fallback-hook": "./src/config/fallback-hook.ts",
    ...Object.fromEntries(builtIns.map((name) => [basename(name), name])),
  },
  outdir: dist,
  write: false,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@taskwright/source"],
  // ES modules keep their named exports under import(), and what is unused can be left out.
  mainFields: ["module", "main"],
  external: ["esbuild"],
  // Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  // Bundled CommonJS requires Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  logLevel: "warning",
}).catch(() => process.exit(1));

// A command that starts during a build must not meet half a file.
await mkdir(dist, { recursive: true });
for (const { path, contents } of outputFiles) {
  await writeFile(`${path}.${process.pid}`, contents);
  await rename(`${path}.${process.pid}`, path);
}
const current = new Set(outputFiles.map(({ path }) => basename(path)));
for (const name of await readdir(dist)) {
  if (!current.has(name) && !/\.\d+$/.test(name)) await rm(join(dist, name), { recursive: true, force: true });
}
