import { type ContextType, defineContext, type Setup, type Task } from "@taskwright/core";
import {
  NODE_GROUP,
  type ReadonlyStoreServices,
  readonlyStoreServices,
  type StoreOptions,
} from "@taskwright/stores/readonly";
import { type BootConfig, groupOf, type NodeConfigReader, nodeConfigReader } from "./boot.ts";
import { local } from "./local.ts";
import { checkOptionNames } from "./options.ts";
import { type HostServices, hostServices, type RootOptions } from "./services.ts";
import { hostSteps } from "./steps.ts";
import { hostTypes } from "./types.ts";

export type { BootConfig, NodeConfigReader };

export interface NodeupOptions extends RootOptions, StoreOptions {
  /** The node's group, where the user data has not named one. The default is the context's name. */
  readonly group?: string;
}

/** The `T` of a nodeup context. Nothing in it can write to the stores. */
export interface NodeServices extends HostServices, ReadonlyStoreServices {
  readonly bootConfig: BootConfig;
  readonly nodeConfig: NodeConfigReader;
}

/**
 * Configures a host.
 * @example nodeup({ root: "./node" }, [File("/etc/motd", { contents: "Welcome\n" })])
 */
export const nodeup: ContextType<NodeServices, NodeupOptions> = defineContext<NodeServices, NodeupOptions>({
  kind: "nodeup",
  targets: [local],
  types: hostTypes,
  services(options, setup) {
    checkOptionNames("nodeup", options, ["configBase", "region", "profile", "group"]);
    checkIsNode(options, setup);
    return {
      ...hostServices(options, setup),
      ...readonlyStoreServices(options, setup),
      bootConfig: ({ configBase }) => ({
        group: groupOf(setup, options.group ?? setup.contextName),
        configBase: configBase.location,
      }),
      nodeConfig: ({ configBase, bootConfig }) => nodeConfigReader(configBase, bootConfig),
    };
  },
  ...hostSteps,
  prepare: (ctx, tasks) => hostSteps.prepare?.(ctx, tasks as readonly Task<HostServices>[]),
});

/** A fleet's config is also applied from workstations and CI, which must not turn into nodes. */
function checkIsNode({ configBase, root }: NodeupOptions, { dryRun, operation, env }: Setup): void {
  if (configBase === undefined || root !== undefined || env[NODE_GROUP] || dryRun || operation === "destroy") return;
  throw new Error(
    `it would configure this machine, which is not a node (${NODE_GROUP} is not set). ` +
      'Choose the other contexts with --only or --target, or give it root: "/" if this machine is meant',
  );
}
