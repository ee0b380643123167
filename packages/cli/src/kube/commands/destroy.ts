import type { Command } from "commander";
import { addOptions, CLUSTER, type KubeFlags, manifestCommand } from "../flags/options.ts";

const HELP = `
Examples:
  tasks kube destroy deploy
  tasks kube destroy -n shop --inventory shop    needs no manifests
  tasks kube preview deploy --destroy            only show what would go`;

export function destroyCommand(kube: Command): void {
  const command = manifestCommand(kube, "destroy")
    .summary("delete all that an inventory lists")
    .description(
      "Delete all that an inventory lists, volumes too, and then the inventory. On a terminal it asks first.",
    );

  addOptions(command, {
    Cluster: CLUSTER,
    Deleting: ["inventoryPolicy", "deletePropagationPolicy", "yes"],
    Waiting: ["deleteTimeout", "pollPeriod", "timeout"],
    Output: ["output", "statusEvents", "verbose"],
  })
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: KubeFlags) => {
      const { execute } = await import("../execute.ts");
      await execute({ operation: "destroy", dryRun: false, paths, flags });
    });
}
