import { isJsonObject, type JsonObject, setField } from "../object.ts";

type Rule = readonly [pattern: RegExp, expected: string];

const API_VERSION: Rule = [/^([a-z\d][a-z\d.-]*\/)?[a-z\d][a-z\d-]*$/, 'look like "v1" or "apps/v1"'];
const KIND: Rule = [/^[a-z][a-z\d-]*$/i, "be a word of letters and digits"];
/** Each kind has its own rule for names, which the server checks. This much holds for all of them. */
const NAME: Rule = [/^(?!\.\.?$)[^/%]+$/, 'not be "." or "..", nor contain "/" or "%"'];
const NAMESPACE: Rule = [/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/, 'be at most 63 lower-case letters, digits and inner "-"'];

/** Everything that keeps a mapping from being a KubernetesObject. */
export function objectProblems({ apiVersion, kind, metadata: given, items }: JsonObject): string[] {
  const problems = [...check("apiVersion", apiVersion, API_VERSION), ...check("kind", kind, KIND)];
  const metadata = given ?? {};
  if (!isJsonObject(metadata)) return [...problems, `metadata must be a mapping, not ${typeName(metadata)}`];
  const hint = metadata.name ? "" : namelessHint(kind, metadata, items);
  return [
    ...problems,
    ...check("metadata.name", metadata.name, NAME).map((problem) => problem + hint),
    ...(metadata.namespace === undefined ? [] : check("metadata.namespace", metadata.namespace, NAMESPACE)),
    ...checkStrings("metadata.labels", metadata.labels),
    ...checkStrings("metadata.annotations", metadata.annotations),
  ];
}

/** Templates leave metadata blank. A blank field counts as absent, and a blank label or annotation as "". */
export function settleBlanks({ metadata }: JsonObject): void {
  if (!isJsonObject(metadata)) return;
  if (metadata.namespace === null || metadata.namespace === "") delete metadata.namespace;
  for (const field of ["labels", "annotations"]) {
    const strings = metadata[field];
    if (strings === null) delete metadata[field];
    if (!isJsonObject(strings)) continue;
    for (const key of Object.keys(strings)) if (strings[key] === null) setField(strings, key, "");
  }
}

function check(path: string, value: unknown, [pattern, expected]: Rule): string[] {
  if (value === undefined || value === null || value === "") return [`${path} is missing`];
  if (typeof value !== "string") return [notString(path, value)];
  return pattern.test(value) ? [] : [`${path} must ${expected}`];
}

function checkStrings(path: string, strings: unknown): string[] {
  if (strings === undefined) return [];
  if (!isJsonObject(strings)) return [`${path} must be a mapping, not ${typeName(strings)}`];
  return Object.entries(strings)
    .filter(([, value]) => typeof value !== "string")
    .map(([key, value]) => notString(`${path}[${JSON.stringify(key)}]`, value));
}

function namelessHint(kind: unknown, metadata: JsonObject, items: unknown): string {
  if (items) return '; if this is a list of objects, its kind must be "List"';
  if (metadata.generateName) return "; an object with only generateName could not be found again";
  return kind === "Kustomization" ? "; build a Kustomization first, and apply its output" : "";
}

function notString(path: string, value: unknown): string {
  return `${path} must be a string, not ${typeName(value)}; put it in quotes`;
}

export function typeName(value: unknown): string {
  if (value === null) return "null";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return typeof value === "bigint" ? "a number" : `a ${typeof value}`;
}
