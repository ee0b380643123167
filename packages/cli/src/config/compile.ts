import { SourceMap } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { BuildFailure, Message } from "esbuild";
import { COMPILED, setLocator, shortPath } from "../output/places.ts";
import { esbuild } from "./esbuild.ts";
import { importMeta, prelude } from "./import-meta.ts";
import { type Imports, packageImports } from "./imports.ts";

export interface Compiled extends Imports {
  readonly code: string;
}

/** Bundles a config with the files it imports. It all stays in memory, since a config may hold secrets. */
export async function compile(file: string): Promise<Compiled> {
  const dir = dirname(file);
  const imports: Imports = { specifiers: new Map(), usesOwnCopies: false, usesOtherPackages: false };
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: dir,
      entryPoints: [file],
      outfile: join(dir, "compiled"),
      write: false,
      bundle: true,
      format: "esm",
      platform: "node",
      target: `node${process.versions.node}`,
      // Packages resolve as Node resolves them, and no code is dropped.
      conditions: [],
      mainFields: ["main"],
      treeShaking: false,
      ignoreAnnotations: true,
      sourcemap: "external",
      sourcesContent: false,
      banner: { js: prelude(file) },
      footer: { js: `//# sourceURL=${COMPILED}` },
      logLevel: "silent",
      // Otherwise these quietly become `undefined`, which a spec takes for "don't care".
      logOverride: { "import-is-undefined": "error" },
      plugins: [packageImports(imports), importMeta],
    });
    const output = (isMap: boolean): string =>
      outputFiles.find(({ path }) => path.endsWith(".map") === isMap)?.text ?? "";
    locateWith(output(true), dir);
    return { ...imports, code: output(false) };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    throw first ? new Error(describe(first, file)) : error;
  } finally {
    void esbuild.stop();
  }
}

function locateWith(sourceMap: string, dir: string): void {
  let map: SourceMap | undefined;
  setLocator((line, column = Infinity) => {
    map ??= new SourceMap(JSON.parse(sourceMap));
    const entry = map.findEntry(line - 1, column - 1);
    if (!("originalSource" in entry)) return undefined;
    return `${shortPath(resolve(dir, decodeURIComponent(entry.originalSource)))}:${entry.originalLine + 1}`;
  });
}

function describe({ text, location }: Message, file: string): string {
  const place = location ? `${shortPath(resolve(dirname(file), location.file))}:${location.line}` : shortPath(file);
  // The token that the parser stopped at may be a secret, or a piece of one.
  const safe = text.replace(/(but found|^Unexpected|^Syntax error|^Invalid [\w ]+?) ["'].*\w.*/s, "$1 other text");
  const hint = /^Could not resolve "[^./]/.test(text) ? ". Is it installed?" : "";
  return `${place}: ${safe.replace("Unexpected other", "Unexpected").replace("Syntax error other text", "Syntax error")}${hint}`;
}
