import { destroy, type Run, run } from "@taskwright/core";
import { type Filter, type KubernetesOptions, kubernetes, manifests, manifestsFrom } from "@taskwright/kubernetes";
import type { KubeFlags } from "./flags/options.ts";
import { inputPaths, STDIN } from "./input.ts";

/** What a command asks of the engine. */
export interface Request {
  readonly operation: "apply" | "destroy";
  readonly dryRun: boolean;
  readonly paths: readonly string[];
  readonly flags: KubeFlags;
  /** What the command sets beyond its flags. */
  readonly options?: KubernetesOptions;
}

export type Starter = (how: { dryRun: boolean; signal: AbortSignal; filters: Filter[] }) => Run;

/** Gives a way to start the request's run, more than once if need be. Stdin is read only once. */
export function starterFor({ operation, paths, flags, options }: Request): Starter {
  const needsInput = operation === "apply" || flags.inventory === undefined;
  const input = needsInput ? inputPaths(paths) : paths;
  const files = input.filter((path) => path !== STDIN);
  const sources = [
    ...(files.length > 0 ? [manifests(...files)] : []),
    ...(input.includes(STDIN) ? [manifestsFrom(process.stdin)] : []),
  ];

  return ({ dryRun, signal, filters }) => {
    const context = kubernetes({ ...contextOptions(flags), ...options, filters }, sources);
    return (operation === "apply" ? run : destroy)(
      { name: "kube", contexts: [context] },
      {
        target: dryRun ? "dryrun" : "direct",
        deletionMode: flags.noPrune ? "ignore" : "all",
        replace: operation === "apply" ? flags.replace : undefined,
        signal,
      },
    );
  };
}

function contextOptions(flags: KubeFlags): KubernetesOptions {
  return {
    kubeconfig: flags.kubeconfig,
    context: flags.context,
    namespace: flags.namespace,
    inventory: flags.inventory,
    // Under a default name, two directories would prune each other.
    requireInventory: true,
    inventoryPolicy: flags.inventoryPolicy,
    serverSide: flags.serverSide,
    forceConflicts: flags.forceConflicts,
    fieldManager: flags.fieldManager,
    allowEmpty: flags.allowEmpty,
    pruneVolumes: flags.pruneVolumes,
    propagationPolicy: flags.prunePropagationPolicy ?? flags.deletePropagationPolicy,
    statusEvents: flags.statusEvents || flags.output === "table",
    // To kapply, a time of 0 is the same as none given.
    reconcileTimeout: flags.reconcileTimeout || undefined,
    pruneTimeout: flags.pruneTimeout || undefined,
    deleteTimeout: flags.deleteTimeout || undefined,
    pollPeriod: flags.pollPeriod || undefined,
  };
}
