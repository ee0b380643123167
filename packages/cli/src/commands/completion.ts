import { Argument, type Command } from "commander";
import { stdout } from "../output/stream.ts";

const HELP = `
Add one of these to your shell's start-up file:
  bash  eval "$(tasks completion bash)"
  zsh   eval "$(tasks completion zsh)"    after compinit
  fish  tasks completion fish | source`;

export function completionCommand(program: Command): void {
  program
    .command("completion")
    .description("print a script that completes commands and flags")
    .addArgument(new Argument("<shell>").choices(["bash", "zsh", "fish"]))
    .addHelpText("after", HELP)
    .action(async (shell: "bash" | "zsh" | "fish") => {
      const { SCRIPTS } = await import("../completion/scripts.ts");
      stdout.write(SCRIPTS[shell]);
    });

  // The scripts ask this, so they cannot fall behind the commands.
  program
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action(async (words: string[]) => {
      const { complete } = await import("../completion/complete.ts");
      stdout.print(complete(program, words).map((candidate) => candidate.join("\t")));
    });
}
