import { type Setup, z } from "@taskwright/core";
import type { ConfigBase, ReadonlyConfigBase } from "../base/config-base.ts";
import { defineFormat } from "../format.ts";

/** What one task gave when a run last saw it. */
export interface PublishedTask {
  readonly outputs: Readonly<Record<string, unknown>>;
  /** The names of outputs that are secret, or that JSON cannot hold. */
  readonly withheld?: readonly string[] | undefined;
}

type Scope = Pick<Setup, "configName" | "contextName">;

const task = z.object({ outputs: z.record(z.string(), z.unknown()), withheld: z.array(z.string()).optional() });
const OUTPUTS = defineFormat<{ tasks: Record<string, PublishedTask> }>(
  "outputs",
  z.object({ tasks: z.record(z.string(), task) }),
);

const fileOf = ({ configName, contextName }: Scope): string => `published/${configName}/outputs/${contextName}.json`;

/** The outputs that a context has published, by task key. */
export async function readOutputs(base: ReadonlyConfigBase, scope: Scope): Promise<Map<string, PublishedTask>> {
  return new Map(Object.entries((await OUTPUTS.read(base, fileOf(scope)))?.tasks ?? {}));
}

/** Replaces them all in one step. With none, there is no file. */
export function writeOutputs(base: ConfigBase, scope: Scope, tasks: ReadonlyMap<string, PublishedTask>): Promise<void> {
  if (tasks.size === 0) return base.remove(fileOf(scope));
  const sorted = [...tasks].sort(([a], [b]) => (a < b ? -1 : 1));
  return base.write(fileOf(scope), OUTPUTS.encode({ tasks: Object.fromEntries(sorted) }));
}
