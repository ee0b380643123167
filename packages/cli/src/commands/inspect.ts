import { type Command, Option } from "commander";
import { list } from "../flags/lists.ts";
import { CONFIG_FLAG } from "../flags/run-flags.ts";

const OUTPUTS_HELP = `
Examples:
  tasks outputs                         every output, with secrets masked
  tasks outputs Vpc/main                one task's outputs
  tasks outputs Db/main password --raw  one value, even a secret, as bare text`;

async function work(): Promise<typeof import("../inspect/index.ts")> {
  await import("../config/esbuild.ts");
  return import("../inspect/index.ts");
}

/** The commands that look at a config and never write. */
export function inspectCommands(program: Command): void {
  program
    .command("list")
    .description("list the config's tasks, each after those it needs")
    .option(...CONFIG_FLAG)
    .addOption(new Option("-o, --output <format>", "how to print them (default: text)").choices(["text", "json"]))
    .action(async (flags) => (await work()).printList(flags));

  program
    .command("outputs")
    .description("print the tasks' present outputs as JSON")
    .argument("[task]", "a key, or CONTEXT:key")
    .argument("[name]", "one of its outputs; a secret is shown only when named here")
    .option(...CONFIG_FLAG)
    .addOption(new Option("--only <selectors>", "read these tasks alone").argParser(list))
    .option("--raw", "print the named string or bytes as they are, with no quotes or newline")
    .addHelpText("after", OUTPUTS_HELP)
    .action(async (task, name, flags) => (await work()).printOutputs({ ...flags, task, name }));

  program
    .command("graph")
    .description("draw the config's graph for Mermaid or Graphviz")
    .option(...CONFIG_FLAG)
    .addOption(new Option("-o, --output <format>", "the language (default: mermaid)").choices(["mermaid", "dot"]))
    .action(async (flags) => (await work()).printGraph(flags));
}
