import type { Command } from "commander";
import { failure } from "../../process/exit.ts";
import { APPLYING, addOptions, CLUSTER, type KubeFlags, manifestCommand } from "../flags/options.ts";

const DIFFERENCES = 1;
const TROUBLE = 2;

const HELP = `
Exits 0 if nothing differs, ${DIFFERENCES} if something does, and ${TROUBLE} on an error. Secret values are masked.

Examples:
  tasks kube diff deploy
  tasks kube diff deploy --force-conflicts    show how hand edits would be undone`;

export function diffCommand(kube: Command): void {
  const command = manifestCommand(kube, "diff")
    .summary("show every field that apply would change")
    .description("Show every field that apply would change, and what it would prune. Nothing is written.")
    .exitOverride((error) => {
      throw Object.assign(error, { exitCode: error.exitCode && TROUBLE });
    });

  addOptions(command, {
    Cluster: CLUSTER,
    Applying: ["serverSide", ...APPLYING],
    Pruning: ["noPrune", "pruneVolumes"],
    Waiting: ["timeout"],
  })
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: KubeFlags) => {
      failure.code = TROUBLE;
      const [{ execute }, { diffPrinter }] = await Promise.all([import("../execute.ts"), import("../output/diff.ts")]);
      const options = { fullDiff: true, serverValidation: true };
      const result = await execute({ operation: "apply", dryRun: true, paths, flags, options }, diffPrinter);
      if (result?.ok && result.changed) process.exitCode = DIFFERENCES;
    });
}
