import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
const PACKAGES = ["core", "aws", "host", "kubernetes", "stores", "testing"];

const read = (path) => readFileSync(join(ROOT, path), "utf8");

export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).flatMap((name) =>
    name.endsWith(".md") ? `docs/${name}` : [],
  ),
  ...[...PACKAGES, "cli"].map((name) => `packages/${name}/README.md`),
];

const exportsOf = (source) =>
  [
    ...source.matchAll(/^export (?:declare )?(?:const|class) (\w+)/gm),
    ...[...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) => [
      ...names.matchAll(/(\w+)\s*(?:,|$)/g),
    ]),
  ].map(([, name]) => name);

/** The module that each name comes from. The first to have a name wins. */
const homes = new Map(exportsOf(read("test/docs/givens.ts")).map((name) => [name, "./givens.ts"]));
const valuesOf = async (name) => Object.keys(await import(`../../packages/${name}/src/index.ts`));
const typesOf = (name) => exportsOf(read(`packages/${name}/src/index.ts`));
for (const namesOf of [valuesOf, typesOf]) {
  for (const name of PACKAGES) {
    for (const exported of await namesOf(name)) if (!homes.has(exported)) homes.set(exported, `@taskwright/${name}`);
  }
}

/** Imports what the code names and does not declare, on its first line so that line numbers hold. */
function withImports(code, isWhole) {
  const bound = code.match(/^import [^"]*|\b(?:const|let|class|function|interface) (?:\w+|\{.*?\})/gm)?.join(" ") ?? "";
  const declared = new Set(bound.match(/\w+/g));
  const names = [...new Set(code.match(/\w+/g))].filter((name) => homes.has(name) && !declared.has(name));
  const allowed = isWhole ? names.filter((name) => homes.get(name) === "./givens.ts") : names;
  return allowed.map((name) => `import { ${name} } from "${homes.get(name)}";`).join("") + code;
}

/** Every TypeScript block. One that imports from a package must import all that it uses from the packages. */
export const blocks = pages.flatMap((page) => {
  const text = read(page);
  return [...text.matchAll(/^```ts\n(.*?)^```$/gms)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const isWhole = code.includes('from "@taskwright/');
    const source = withImports(code, isWhole);
    return { page, code, isWhole, file: `${page.replaceAll("/", "_")}.${line}.ts`, source: "\n".repeat(line) + source };
  });
});
