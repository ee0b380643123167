import { InvalidArgumentError } from "commander";

/** Collects a flag that may be repeated or comma-separated. `\,` is a comma inside an item. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  const items = text.split(/(?<!\\),/).map((item) => item.trim().replaceAll("\\,", ","));
  const given = items.filter(Boolean);
  // `--only "$UNSET"` must not come to mean "everything".
  if (given.length === 0) throw new InvalidArgumentError("It is empty.");
  return [...earlier, ...given];
}

/** Collects `SELECTOR=LIFECYCLE` pairs. The engine checks both halves. */
export function overrides(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const pairs = new Map(Object.entries(earlier));
  for (const item of list(text)) {
    const [, selector, lifecycle] = /^(.*\S)\s*=\s*(\w+)$/s.exec(item) ?? [];
    if (!selector || !lifecycle)
      throw new InvalidArgumentError("Write each as SELECTOR=LIFECYCLE, such as File=Ignore.");
    if ((pairs.get(selector) ?? lifecycle) !== lifecycle) {
      throw new InvalidArgumentError(`${selector} is already set to ${pairs.get(selector)}.`);
    }
    pairs.set(selector, lifecycle);
  }
  return Object.fromEntries(pairs);
}
