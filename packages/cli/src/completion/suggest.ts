import { didYouMean } from "@taskwright/core";
import type { Command, CommanderError } from "commander";
import { commandIn } from "./complete.ts";

const PREVIEW = "tasks run shows what would change";
const APPLY = "tasks run --target=direct applies the config";

/** What people bring from other tools. */
const HABITS = new Map([
  ...["plan", "preview", "diff", "run --dry-run"].map((habit) => [habit, PREVIEW] as const),
  ...["apply", "up", "deploy", "run --yes", "run -y", "run --auto-approve"].map((habit) => [habit, APPLY] as const),
  ["ls", "Did you mean list?"],
  ["destroy --auto-approve", "Did you mean --yes?"],
  ["destroy --dry-run", "Without --yes, tasks destroy only previews"],
]);

/** A hint for an unknown flag or command. Commander has none for `--taget=direct`, `-target` or `plan`. */
export function hintFor(program: Command, args: readonly string[], { message }: CommanderError): string | undefined {
  if (message.includes("(Did you mean")) return undefined;
  const command = commandIn(program, args);
  const [, given = ""] = /'([^'=]*)/.exec(message) ?? [];
  const habit = HABITS.get(command === program ? given : `${command.name()} ${given}`);
  if (habit || !/^-../.test(given)) return habit;
  const flags = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ long }) => long ?? []);
  return didYouMean(given.replace(/^-+/, "--"), flags).replace(/^\. /, "") || undefined;
}
