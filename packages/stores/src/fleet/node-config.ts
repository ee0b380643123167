import { z } from "@taskwright/core";
import type { ConfigBase, ReadonlyConfigBase } from "../base/config-base.ts";
import { checkEntryName, defineFormat } from "../format.ts";

/** The environment variable that names a node's group. A run that has it is on a node. */
export const NODE_GROUP = "TASKWRIGHT_NODE_GROUP";

/** What the nodes of one group are told. */
export interface PublishedNodeConfig {
  /** The context that published it, and owns it. */
  readonly context: string;
  readonly values: Readonly<Record<string, unknown>>;
}

const NODE_CONFIG = defineFormat<PublishedNodeConfig>(
  "node-config",
  z.object({ context: z.string(), values: z.record(z.string(), z.unknown()) }),
);

const directoryOf = (configName: string): string => `published/${configName}/nodes`;
const fileOf = (configName: string, group: string): string => `${directoryOf(configName)}/${checkGroup(group)}.json`;

export function checkGroup(group: string): string {
  try {
    return checkEntryName(typeof group === "string" ? group : "");
  } catch (cause) {
    throw new Error(`${JSON.stringify(group)} cannot name a node group: ${(cause as Error).message}`);
  }
}

export function readNodeConfig(
  base: ReadonlyConfigBase,
  configName: string,
  group: string,
): Promise<PublishedNodeConfig | undefined> {
  return NODE_CONFIG.read(base, fileOf(configName, group));
}

/** Without a config, it removes the group's. */
export function writeNodeConfig(
  base: ConfigBase,
  configName: string,
  group: string,
  config: PublishedNodeConfig | undefined,
): Promise<void> {
  const file = fileOf(configName, group);
  return config ? base.write(file, NODE_CONFIG.encode(config)) : base.remove(file);
}

export async function listNodeGroups(base: ReadonlyConfigBase, configName: string): Promise<string[]> {
  const directory = directoryOf(configName);
  const files = await base.list(directory);
  return files.flatMap((file) => /^([A-Za-z0-9][\w.@:-]*)\.json$/.exec(file.slice(directory.length + 1))?.[1] ?? []);
}
