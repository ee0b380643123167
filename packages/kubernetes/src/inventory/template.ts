import { randomInt, randomUUID } from "node:crypto";
import { rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InventoryError } from "../errors.ts";
import { ManifestError } from "../manifest/problem.ts";
import type { KubernetesObject } from "../object.ts";
import type { InventoryOptions } from "../options.ts";
import { checkLocation, isTemplate } from "./locate.ts";
import { blankInventory } from "./stored.ts";

const HEADER = `# Names the ConfigMap in which the cluster lists the objects applied from this directory.
# Keep it under version control. With another name or id, those objects are no longer known as ours.
`;

/**
 * Writes `inventory-template.yaml` into a directory of manifests, unless it has a template already. By default the id
 * is a UUID, and the namespace is the one that all the manifests share, or else `defaultNamespace`.
 */
export async function writeInventoryTemplate(
  dir: string,
  options: Partial<InventoryOptions> & { readonly defaultNamespace?: string } = {},
): Promise<Required<InventoryOptions> & { readonly path: string }> {
  if (!(await stat(dir).catch(() => undefined))?.isDirectory()) throw new InventoryError(`${dir} is not a directory`);
  const { readManifests, stringifyYaml } = await import("../manifest/index.ts");
  const { manifests, local, problems } = await readManifests([dir]);
  const existing = [...manifests, ...local].find(({ object }) => isTemplate(object as KubernetesObject));
  if (existing) throw new InventoryError(`${existing.file} already holds an inventory template`);
  if (problems.length > 0) throw new ManifestError(problems);

  const [shared, other] = new Set(manifests.flatMap(({ object }) => object.metadata.namespace ?? []));
  const { id = randomUUID(), name = `inventory-${randomInt(1e7, 1e8)}` } = options;
  const namespace = options.namespace ?? (other ? undefined : shared) ?? options.defaultNamespace ?? "default";
  const template = blankInventory(checkLocation({ name, namespace, id }), id);
  const path = join(dir, "inventory-template.yaml");
  await writeFile(path, HEADER + stringifyYaml(template), { flag: "wx" }).catch(async (error) => {
    if (error.code === "EEXIST") throw new InventoryError(`${path} already exists`);
    if (error.syscall !== "open") await rm(path);
    throw new InventoryError(`cannot write ${path}: ${error.message}`);
  });
  return { path, name, namespace, id };
}
