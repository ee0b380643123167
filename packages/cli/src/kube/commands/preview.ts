import type { Command } from "commander";
import { Switch } from "../flags/go-command.ts";
import { APPLYING, addOptions, CLUSTER, type KubeFlags, manifestCommand } from "../flags/options.ts";

const HELP = `
Examples:
  tasks kube preview deploy
  tasks kube preview deploy --server-side    have the server validate new objects too
  tasks kube preview deploy --destroy        show what destroy would delete`;

export function previewCommand(kube: Command): void {
  const command = manifestCommand(kube, "preview")
    .summary("show what apply or destroy would do")
    .description("Show what apply would create, update and prune. Nothing is written.")
    .addOption(new Switch("--destroy", "preview destroy in place of apply"));

  addOptions(command, {
    Cluster: CLUSTER,
    Applying: ["serverPreview", ...APPLYING],
    Pruning: ["noPrune", "pruneVolumes"],
    Waiting: ["timeout"],
    Output: ["output", "verbose"],
  })
    .addHelpText("after", HELP)
    .action(async (paths: string[], { destroy, ...flags }: KubeFlags & { destroy?: boolean }) => {
      const { execute } = await import("../execute.ts");
      const options = { serverValidation: flags.serverSide === true };
      await execute({ operation: destroy ? "destroy" : "apply", dryRun: true, paths, flags, options });
    });
}
