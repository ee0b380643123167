import { type Context, NotKnownYet, type Setup, TryAgainLater } from "@taskwright/core";
import { checkGroup, NODE_GROUP, type ReadonlyConfigBase, readNodeConfig } from "@taskwright/stores/readonly";
import { settled } from "./settled.ts";

/** What a node knows before it has read anything. */
export interface BootConfig {
  readonly group: string;
  /** An absolute directory or `s3://bucket/prefix`, if the context has one. */
  readonly configBase: string | undefined;
}

/** What cloudup has published for the node's group. */
export interface NodeConfigReader {
  /** Gives the `values` of the group's `NodeConfig`. The task that asks waits until they are published. */
  read(ctx: Context<unknown>): Promise<Readonly<Record<string, unknown>>>;
}

/** On a node, the user data has said which group it is in. */
export function groupOf({ env }: Setup, otherwise: string): string {
  return checkGroup(env[NODE_GROUP] || otherwise);
}

export function nodeConfigReader(base: ReadonlyConfigBase, { group }: BootConfig): NodeConfigReader {
  const key = `NodeConfig/${group}`;
  let last: { attempt: number; found: ReturnType<typeof readNodeConfig> } | undefined;
  return {
    async read(ctx) {
      const status = settled(ctx, key)?.status;
      if (ctx.dryRun && (status === "created" || status === "updated"))
        throw new NotKnownYet(`${key} is known only after apply`);
      // One read serves every task, until one of them has to try again.
      if (!last || last.attempt < ctx.attempt)
        last = { attempt: ctx.attempt, found: readNodeConfig(base, ctx.configName, group) };
      const found = await last.found;
      if (found) return found.values;
      throw new (ctx.dryRun ? Error : TryAgainLater)(`${key} is not published in ${base.location} yet`);
    },
  };
}
