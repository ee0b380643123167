import type { Command } from "commander";
import { list, overrides } from "../flags/lists.ts";
import { addRunFlags, addSelectionFlags, type RunFlags, SELECTOR_HELP } from "../flags/run-flags.ts";

const HELP = `
${SELECTOR_HELP}

The lifecycles are Sync, Ignore, WarnIfInsufficientAccess, ExistsAndValidates
and ExistsAndWarnIfChanges.

Examples:
  tasks run                                    show what would change
  tasks run --target=direct                    apply it
  tasks run --target=direct --prune            apply, and delete what was dropped
  tasks run --only 'File/etc/*'                look at some files alone
  tasks run --lifecycle-overrides File=Ignore  leave all files out`;

export function runCommand(program: Command): void {
  const command = program
    .command("run")
    .summary("show what would change, or apply it with --target")
    .description("Compare the config with the live systems. Nothing is written unless --target says where.");

  addSelectionFlags(
    command,
    "dryrun (the default) previews, direct applies everything, and a name such as local applies the contexts with that target",
  )
    .option("--prune", "delete what is ours and no longer declared")
    .option("--replace <keys>", "delete and recreate these tasks if an immutable field has changed", list)
    .option("--lifecycle-overrides <pairs>", "set lifecycles, as SELECTOR=LIFECYCLE", overrides)
    .option("--phase <name>", "run one of the phases that a context defines")
    .option("--out <dir>", "the directory for a target that writes files");

  addRunFlags(command)
    .addHelpText("after", HELP)
    .action(async (flags: RunFlags) => {
      await import("../config/esbuild.ts");
      const { execute } = await import("./execute.ts");
      await execute("run", flags);
    });
}
