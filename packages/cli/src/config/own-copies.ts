import builtIns from "./built-ins.json" with { type: "json" };

/** The URL of the CLI's own copy of a package. The build makes one for each name in built-ins.json. */
export function ownCopy(specifier: string): string | undefined {
  return builtIns.includes(specifier) ? new URL(`./${specifier.split("/")[1]}.js`, import.meta.url).href : undefined;
}
