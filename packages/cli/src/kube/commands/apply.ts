import type { Command } from "commander";
import { APPLYING, addOptions, CLUSTER, type KubeFlags, manifestCommand } from "../flags/options.ts";

const HELP = `
Policies: strict changes only this inventory's objects, adopt also those of no inventory, and
force-adopt any. Nothing is pruned after a failure.

Examples:
  tasks kube apply deploy
  tasks kube apply deploy --reconcile-timeout 5m     wait until everything is ready
  tasks kube apply deploy --inventory-policy adopt   take over what kubectl applied
  helm template shop ./chart | tasks kube apply -n shop --inventory shop`;

export function applyCommand(kube: Command): void {
  const command = manifestCommand(kube, "apply")
    .summary("apply manifests, and prune what has left them")
    .description("Apply manifests, and prune what has left them. On a terminal it asks before it deletes.");

  addOptions(command, {
    Cluster: CLUSTER,
    Applying: ["serverSide", ...APPLYING],
    Pruning: ["noPrune", "pruneVolumes", "prunePropagationPolicy", "yes"],
    Waiting: ["reconcileTimeout", "pruneTimeout", "pollPeriod", "timeout"],
    Output: ["output", "statusEvents", "verbose"],
  })
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: KubeFlags) => {
      const { execute } = await import("../execute.ts");
      await execute({ operation: "apply", dryRun: false, paths, flags });
    });
}
