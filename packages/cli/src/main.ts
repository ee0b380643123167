import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { completionCommand } from "./commands/completion.ts";
import { destroyCommand } from "./commands/destroy.ts";
import { inspectCommands } from "./commands/inspect.ts";
import { runCommand } from "./commands/run.ts";
import { kubeCommand } from "./kube/index.ts";
import { printError } from "./output/diagnostics.ts";
import { stderr, stdout } from "./output/stream.ts";
import { exit, failure } from "./process/exit.ts";
import { projectCommands } from "./project/index.ts";
import { sandboxCommand } from "./sandbox/index.ts";

const program = new Command("tasks")
  .description("Infrastructure as typed tasks: one graph and one dry run across cloud, cluster and hosts.")
  .version(manifest.version)
  .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
  .exitOverride()
  .addHelpText(
    "after",
    `
Examples:
  tasks run                    show what tasks.config.ts would change
  tasks run --target=direct    make those changes
  tasks kube apply deploy      apply a directory of Kubernetes manifests`,
  );

// A command's file declares its flags, and imports the code that does its work only when it runs.
runCommand(program);
destroyCommand(program);
inspectCommands(program);
kubeCommand(program);
projectCommands(program);
sandboxCommand(program);
completionCommand(program);

export async function main(): Promise<never> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(error);
    else if (error.code.startsWith("commander.unknown")) {
      const hint = (await import("./completion/suggest.ts")).hintFor(program, process.argv.slice(2), error);
      if (hint) stderr.print([`(${hint})`]);
    }
    process.exitCode = error instanceof CommanderError ? error.exitCode : failure.code;
  }
  return exit();
}
