import type { Command } from "commander";
import { overrides } from "../flags/lists.ts";
import { addRunFlags, addSelectionFlags, type RunFlags, SELECTOR_HELP } from "../flags/run-flags.ts";
import { printWarning } from "../output/diagnostics.ts";

const HELP = `
${SELECTOR_HELP}

Examples:
  tasks destroy                      show what would be deleted
  tasks destroy --yes                delete it
  tasks destroy --yes --only nodeup  delete what one context owns`;

export function destroyCommand(program: Command): void {
  const command = program
    .command("destroy")
    .summary("show all that the config owns, or delete it with --yes")
    .description("Delete all that the config owns, dependents first. Without --yes it only shows what would go.")
    .option("-y, --yes", "really delete");

  addSelectionFlags(command, "with --yes, delete only in the contexts with this target")
    .option("--lifecycle-overrides <pairs>", "set lifecycles, as SELECTOR=LIFECYCLE; Ignore keeps a thing", overrides)
    .option("--phase <name>", "delete in one of the phases that a context defines");

  addRunFlags(command)
    .addHelpText("after", HELP)
    .action(async ({ yes, target = "direct", ...flags }: RunFlags & { yes?: boolean }) => {
      if (!yes && target !== "direct" && target !== "dryrun") {
        printWarning("--target counts only with --yes, so this preview covers every context. --only narrows both");
      }
      await import("../config/esbuild.ts");
      const { execute } = await import("./execute.ts");
      await execute("destroy", { ...flags, target: yes ? target : "dryrun" });
    });
}
