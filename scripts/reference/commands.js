import { execFileSync } from "node:child_process";
import { join } from "node:path";

const BIN = join(import.meta.dirname, "../../packages/cli/bin/tasks.js");

/** The help of the built command and of each command under it. */
export function commandsPage() {
  return [
    "# Command reference",
    "The `--help` of every command, written by `npm run reference`. [The command](../cli.md) explains the output and exit codes.",
    ...sections([]),
  ];
}

function sections(words) {
  const help = execFileSync(process.execPath, [BIN, ...words, "--help"], { encoding: "utf8" }).trimEnd();
  const listed = /^Commands:\n((?: .*\n?)*)/m.exec(help)?.[1] ?? "";
  const names = listed.match(/(?<=^ {2})[\w-]+/gm)?.filter((name) => name !== "help") ?? [];
  return [
    `## ${["tasks", ...words].join(" ")}`,
    `\`\`\`text\n${help}\n\`\`\``,
    ...names.flatMap((name) => sections([...words, name])),
  ];
}
