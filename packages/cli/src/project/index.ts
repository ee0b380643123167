import type { Command } from "commander";

export interface ProjectFlags {
  readonly install: boolean;
}

const NO_INSTALL = ["--no-install", "write the files, and leave running npm or pnpm to you"] as const;

export function projectCommands(program: Command): void {
  program
    .command("init")
    .summary("start a project")
    .description("Write a config and a tsconfig.json, and install what they need. Files that exist are kept.")
    .argument("[dir]", "the project's directory", ".")
    .option(...NO_INSTALL)
    .action(async (dir: string, flags: ProjectFlags) => (await import("./init.ts")).init(dir, flags));

  program
    .command("new")
    .summary("start a task package")
    .description("Write a task package with one task type, its context, a test and a README.")
    .argument("<name>", "the package's name, such as dns or @shop/dns. Its last part names the new directory")
    .option(...NO_INSTALL)
    .action(async (name: string, flags: ProjectFlags) => (await import("./new.ts")).newPackage(name, flags));
}
