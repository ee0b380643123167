import { createHash } from "node:crypto";
import type { Setup } from "@taskwright/core";
import { INVENTORY_ID } from "../annotations.ts";
import { InventoryError } from "../errors.ts";
import type { KubernetesObject } from "../object.ts";
import type { KubernetesOptions } from "../options.ts";

export interface Location {
  readonly name: string;
  readonly namespace: string;
  /** The id that the inventory must have, if the user gave one. */
  readonly id?: string | undefined;
  readonly template?: KubernetesObject | undefined;
}

const NAME = /^(?=.{1,253}$)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/;
const NAMESPACE = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/;
const ID = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

export function isTemplate(object: KubernetesObject): boolean {
  return object.apiVersion === "v1" && object.kind === "ConfigMap" && INVENTORY_ID in Object(object.metadata.labels);
}

/** `shop-inventory`. Names that would not stay distinct in that form get a digest of themselves. */
export function defaultName({ configName, contextName }: Pick<Setup, "configName" | "contextName">): string {
  const plain = `${configName}-inventory`;
  if (contextName === "kubernetes" && NAME.test(plain)) return plain;
  const slug = `${configName}-${contextName}`.toLowerCase().replace(/[^a-z\d]+/g, "-");
  return `${slug.slice(0, 200)}-inventory-${digest(`${configName}/${contextName}`)}`;
}

/** The id of a new inventory. A namespace holds no dot, so no two inventories share one. */
export function defaultId({ namespace, name }: Location): string {
  const id = `${namespace}.${name}`;
  return ID.test(id) ? id : `${id.slice(0, 46)}-${digest(id)}`;
}

/** Settles which inventory is meant: the option's, the template's, or else the default. */
export function locate(
  option: KubernetesOptions["inventory"],
  templates: readonly KubernetesObject[],
  defaults: { readonly name: string | undefined; readonly namespace: string },
): Location {
  const [template, ...more] = templates;
  if (more.length > 0) {
    const names = templates.map(({ metadata }) => metadata.name).join(", ");
    throw new InventoryError(`the input has ${templates.length} inventory templates (${names}), and may have only one`);
  }
  const given = typeof option === "string" ? { name: option } : option;
  const templated = template && { ...template.metadata, id: template.metadata.labels?.[INVENTORY_ID] };
  const settle = (field: "name" | "namespace" | "id"): string | undefined => {
    const [ours, theirs] = [given?.[field], templated?.[field]];
    if (ours === undefined || theirs === undefined || ours === theirs) return ours ?? theirs;
    throw new InventoryError(`the inventory's ${field} is given as "${ours}", but its template says "${theirs}"`);
  };

  const name = settle("name") ?? defaults.name;
  if (name === undefined) {
    throw new InventoryError(
      "the input has no inventory template. Run `tasks kube init DIR`, or name one with --inventory NAME",
    );
  }
  return checkLocation({ name, namespace: settle("namespace") ?? defaults.namespace, id: settle("id"), template });
}

export function checkLocation(location: Location): Location {
  const check = (field: "name" | "namespace" | "id", pattern: RegExp, expected: string): void => {
    const value = location[field];
    if (value === undefined || (typeof value === "string" && pattern.test(value))) return;
    throw new InventoryError(`the inventory's ${field} must be ${expected}, not ${JSON.stringify(value)}`);
  };
  check("name", NAME, 'lower-case letters and digits with inner "-" and "."');
  check("namespace", NAMESPACE, 'at most 63 lower-case letters, digits and inner "-"');
  check("id", ID, 'at most 63 letters, digits and inner "-", "_" and "."');
  return location;
}
