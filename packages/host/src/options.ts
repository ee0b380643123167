const COMMON = ["root", "name", "types", "targets", "services"];

/** With a misspelt `root`, a run would configure the real host. */
export function checkOptionNames(kind: string, options: object, own: readonly string[]): void {
  const known = [...COMMON, ...own];
  const stray = Object.keys(options).find((name) => !known.includes(name));
  if (stray) throw new Error(`unknown option "${stray}". ${kind} has: ${known.join(", ")}`);
}
