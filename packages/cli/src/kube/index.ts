import type { Command } from "commander";
import { applyCommand } from "./commands/apply.ts";
import { destroyCommand } from "./commands/destroy.ts";
import { diffCommand } from "./commands/diff.ts";
import { initCommand } from "./commands/init.ts";
import { previewCommand } from "./commands/preview.ts";
import { statusCommand } from "./commands/status.ts";
import { GoCommand } from "./flags/go-command.ts";

const HELP = `
An inventory, a ConfigMap in the cluster, lists what was applied. Name it with a template among
the manifests (see init) or with --inventory. One that kapply wrote works as it is.

Examples:
  tasks kube init deploy -n shop    write deploy/inventory-template.yaml
  tasks kube diff deploy -n shop    show what would change
  tasks kube apply deploy -n shop   apply, and prune what has left the directory`;

export function kubeCommand(program: Command): void {
  const kube = new GoCommand("kube")
    .copyInheritedSettings(program)
    .summary("apply plain Kubernetes manifests, with kapply's flags")
    .description("Apply plain Kubernetes manifests as a set: in order, with pruning, and with no config file.")
    .addHelpText("after", HELP);
  for (const add of [initCommand, applyCommand, previewCommand, diffCommand, destroyCommand, statusCommand]) add(kube);
  program.addCommand(kube);
}
