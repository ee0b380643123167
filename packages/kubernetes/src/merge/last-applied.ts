import { parseJson, stringifyJson } from "../json.ts";
import { isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { blankSecret } from "./secret.ts";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** What a client-side apply creates: the manifest with its annotation, less its nulls, which only mean "remove". */
export function withLastApplied(manifest: KubernetesObject): KubernetesObject {
  return withoutNulls(annotate(manifest)) as KubernetesObject;
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(fields.map(([key, field]) => [key, withoutNulls(field)]));
}

/**
 * Adds the last-applied annotation. It is kubectl's, byte for byte, given that the manifest has its namespace filled
 * in; but a Secret's values are blank.
 */
export function annotate(manifest: KubernetesObject): KubernetesObject {
  const { [LAST_APPLIED]: _exported, ...others } = manifest.metadata.annotations ?? {};
  const annotated = (annotations: Record<string, string>) => ({
    ...manifest,
    metadata: { ...manifest.metadata, annotations },
  });
  const record = sortedJson(blankSecret(annotated(others))).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return annotated({ ...others, [LAST_APPLIED]: `${record}\n` });
}

/** What was last applied client-side, if anything. Throws if the annotation is damaged. */
export function readLastApplied(live: KubernetesObject): JsonObject | undefined {
  const text = live.metadata.annotations?.[LAST_APPLIED];
  if (!text) return undefined;
  try {
    const record = parseJson(text);
    if (isJsonObject(record)) return record;
  } catch {
    // The parser's message would quote the text, which may hold a secret.
  }
  throw new Error(`the live object's ${LAST_APPLIED} annotation is not a JSON object; remove it and apply again`);
}

/** Sorting an object's entries would not do: JavaScript puts keys such as "8080" first. */
function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => sortedJson(item ?? null)).join(",")}]`;
  if (!isJsonObject(value)) return typeof value === "bigint" ? String(value) : stringifyJson(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`)}}`;
}
