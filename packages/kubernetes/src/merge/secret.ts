import { isJsonObject, type JsonObject } from "../object.ts";

const PUBLIC_FIELDS = new Set(["apiVersion", "kind", "metadata", "type", "immutable"]);

export function isSecret(object: JsonObject): boolean {
  return object.apiVersion === "v1" && object.kind === "Secret";
}

function mapValues(object: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** Keeps a Secret's keys and blanks its values, also those under a misspelt field. */
export function blankSecret(object: JsonObject): JsonObject {
  if (!isSecret(object)) return object;
  return mapValues(object, (value, field) => {
    if (PUBLIC_FIELDS.has(field) || value === null) return value;
    return isJsonObject(value) ? mapValues(value, () => "") : "";
  });
}

/** Moves a Secret's `stringData` into `data`, as the server will, so that it compares with the live object. */
export function foldStringData<T extends JsonObject>(object: T): T {
  const { stringData, ...rest } = object;
  const data = object.data ?? {};
  if (!isSecret(object) || !isJsonObject(stringData) || !isJsonObject(data)) return object;
  // Anything but text is left in place for the server to refuse.
  if (Object.values(stringData).some((value) => value !== null && typeof value !== "string")) return object;
  const encoded = mapValues(stringData, (value) => Buffer.from(String(value ?? "")).toString("base64"));
  return { ...rest, data: { ...data, ...encoded } } as JsonObject as T;
}
