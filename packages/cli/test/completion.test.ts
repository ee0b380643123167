import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, project } from "./project.ts";

// Bash splits the line into words, at `=` too, and calls the function that the script has registered.
const PRESS_TAB = `eval "$(tasks completion bash)"
COMP_WORDS=(tasks "$@"); COMP_CWORD=$#
$(complete -p tasks | sed 's/.*-F //; s/ .*//')
echo "\${COMPREPLY[*]}"`;

test.for([
  [["de"], "destroy"],
  [["kube", "d"], "diff destroy"],
  [["run", "--pr"], "--prune"],
  [["run", "--output", ""], "text json markdown"],
  [["run", "--target", "=", "di"], "direct"],
  [["run", "--target", "="], "dryrun direct"],
  [["completion", "z"], "zsh"],
  [["run", "-c", ""], ""],
  [["sandbox", "--", "r"], ""],
])("bash completes %j to %j, and never runs the config", async ([words, expected]) => {
  const { start, dir } = project({
    "bin/tasks": `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`,
    "tasks.config.ts": 'console.log("ran"); process.exit(1);',
  });
  chmodSync(join(dir, "bin/tasks"), 0o755);
  const env = { PATH: `${join(dir, "bin")}:${process.env.PATH}` };
  const result = await start(words, { env, command: ["bash", "-c", PRESS_TAB, "bash"] });
  expect(result).toEqual({ code: 0, stdout: `${expected}\n`, stderr: "" });
});
