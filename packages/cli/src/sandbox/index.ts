import { type Command, Option } from "commander";

const HELP = `
Host tasks are not sandboxed: they change this machine, unless their context has a root.
There is no kubelet, so Pods never run. Programs that are not on PATH are installed with micromamba or conda.

Examples:
  tasks sandbox                                 open a shell
  tasks sandbox -- tasks run --target=direct    apply the config, and throw the result away
  tasks sandbox --only aws -- npm test          start only the emulator`;

export function sandboxCommand(program: Command): void {
  program
    .command("sandbox")
    .summary("run a command or a shell against a throwaway cluster and AWS account")
    .description(
      "Start a Kubernetes control plane and an EC2 and S3 emulator on loopback, run a command or a shell against " +
        "them in place of your own cluster and account, and remove them when it ends.",
    )
    .usage("[options] [-- command...]")
    .argument("[command...]", "the program and its arguments; the default is a shell")
    .addOption(new Option("--only <service>", "start just one of the two").choices(["kubernetes", "aws"]))
    .addHelpText("after", HELP)
    .action(async (command: string[], { only }: { only?: "kubernetes" | "aws" }) => {
      const { sandbox } = await import("./sandbox.ts");
      await sandbox(command, only);
    });
}
