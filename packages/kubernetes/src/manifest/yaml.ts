import { DUMP_SCHEMA, dump, floatYaml11Tag, intYaml11Tag, type ScalarTagDefinition } from "js-yaml";
import { Builder } from "./build.ts";
import { LIMITS } from "./limits.ts";
import { YamlError } from "./problem.ts";
import { resolvePlain } from "./scalars.ts";
import { splitDocuments } from "./split.ts";

/** Reads one YAML or JSON document as kubectl does; null if there is none. Throws a YamlError. */
export function parseYaml(text: string): unknown {
  const builder = new Builder();
  const [first, second] = [...splitDocuments(text)].flatMap((piece) => builder.build(piece));
  if (second) throw new YamlError("expected one document, but here starts a second", second.line);
  return first ? first.value : null;
}

/** A string is quoted if kubectl, YAML 1.1 or YAML 1.2 would take it for something else. */
function alsoMatching(tag: ScalarTagDefinition, type: "bigint" | "number"): ScalarTagDefinition {
  const base = DUMP_SCHEMA.lookupScalarTag(tag.tagName) ?? tag;
  return {
    ...base,
    checkPattern: (text) => base.checkPattern(text) || typeof resolvePlain(text) === type,
    identify: (value) => base.identify(value) || (type === "bigint" && typeof value === "bigint"),
  };
}

const schema = DUMP_SCHEMA.withTags(alsoMatching(intYaml11Tag, "bigint"), alsoMatching(floatYaml11Tag, "number"));

/** Writes one document that kubectl reads back as the same value. */
export function stringifyYaml(value: unknown, { sortKeys = false }: { sortKeys?: boolean } = {}): string {
  return dump(value, { schema, sortKeys, noRefs: true, seqNoIndent: true, lineWidth: -1, maxDepth: LIMITS.depth });
}
