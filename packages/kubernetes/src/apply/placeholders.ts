import { CRD, isWebhook, type ObjectId, typeOf } from "../id.ts";
import { isJsonObject, type KubernetesObject } from "../object.ts";

/** Blank, or the base64 of a newline, which generators write where a schema once demanded a value. */
const BLANK_BUNDLES: readonly unknown[] = ["", null, "Cg=="];
const BUNDLE_AT = new Map([
  ["APIService", ["spec"]],
  [CRD, ["spec", "conversion", "webhook", "clientConfig"]],
]);

/**
 * Leaves out the blanks that published manifests hold for a controller to fill in: the rules of an aggregated
 * ClusterRole, and a CA bundle. Applying them would claim the field, and every later apply would be a conflict.
 */
export function withoutPlaceholders(object: KubernetesObject, id: ObjectId): KubernetesObject {
  const type = typeOf(id);
  if (type === "ClusterRole" && object.aggregationRule) {
    const { rules, ...rest } = object;
    return rules === null || (Array.isArray(rules) && rules.length === 0) ? (rest as KubernetesObject) : object;
  }
  const path = isWebhook(id) ? ["webhooks", "clientConfig"] : BUNDLE_AT.get(type);
  return path ? (withoutBlankBundle(object, path) as KubernetesObject) : object;
}

function withoutBlankBundle(value: unknown, path: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutBlankBundle(item, path));
  if (!isJsonObject(value)) return value;
  const [step, ...deeper] = path;
  if (step) return step in value ? { ...value, [step]: withoutBlankBundle(value[step], deeper) } : value;
  const { caBundle, ...rest } = value;
  return BLANK_BUNDLES.includes(caBundle) ? rest : value;
}
