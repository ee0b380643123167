import { type Bench, tasks } from "../bench.ts";

const HELP = "tasks --help";
const DRY_RUN = "a one-file dry run";
const BARE = "node -e 0";

const CONFIG = `import { defineConfig } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";

export default defineConfig({
  name: "one",
  contexts: [nodeup({ root: "./node" }, [File("/etc/motd", { contents: "Welcome\\n" })])],
});
`;

export async function startup(bench: Bench) {
  await bench.scratch.write("tasks.config.ts", CONFIG);
  await bench.scratch.write("node/etc/hostname", "one\n");
  const commands = { [HELP]: tasks("--help"), [DRY_RUN]: tasks("run") };
  for (const [work, command] of Object.entries(commands)) {
    await bench.run(command);
    // These are short, so noise weighs more and rounds cost less.
    for (let turn = 0; turn < 4 * bench.options.rounds; turn++) {
      await bench.time(work, "tasks", command);
      await bench.time(work, BARE, [process.execPath, "-e", "0"]);
    }
  }
  return [bench.results.within(HELP, BARE, 2), bench.results.within(DRY_RUN, BARE, 4)];
}
