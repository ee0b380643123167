import { MASKED } from "@taskwright/core";
import { isSecret } from "./merge/secret.ts";
import type { KubernetesObject } from "./object.ts";

const PUBLIC_FIELDS = new Set(["apiVersion", "kind", "metadata", "type", "immutable"]);

/** Whether this top-level field of the object holds a Secret's values. */
export function isSecretField(object: KubernetesObject, field: unknown): boolean {
  return isSecret(object) && !PUBLIC_FIELDS.has(String(field));
}

/**
 * Hides the values of these Secrets in what the server says about them. The run is not told to conceal the values,
 * since it would then mask a user name such as "admin" in every other object's diff too.
 */
export function scrubber(...objects: (KubernetesObject | undefined)[]): ((text: string) => string) | undefined {
  const secrets = objects.filter((object): object is KubernetesObject => object !== undefined && isSecret(object));
  if (secrets.length === 0) return undefined;
  return (text) =>
    secrets
      .flatMap((secret) =>
        Object.entries(secret).flatMap(([field, value]) => (isSecretField(secret, field) ? leaves(value) : [])),
      )
      .flatMap(spellings)
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .reduce(hide, text);
}

function leaves(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leaves) : [String(value)];
}

function spellings(value: string): string[] {
  return [value, Buffer.from(value, "base64").toString()].flatMap((plain) => [
    plain,
    plain.trim(),
    JSON.stringify(plain).slice(1, -1),
    Buffer.from(plain).toString("base64"),
    ...plain.split("\n").filter((line) => line.length >= 8),
  ]);
}

/** A very short value is hidden only as a whole word, or nothing of the message would be left. */
function hide(text: string, value: string): string {
  if (value.length >= 4) return text.replaceAll(value, MASKED.label);
  return text.replace(/\w+/g, (word) => (word === value ? MASKED.label : word));
}
