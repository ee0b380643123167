import type { Command, Option } from "commander";

export type Candidate = readonly [word: string, description: string];

/** Other targets are in the config, and a key press must not run a config. */
const TARGETS = ["dryrun", "direct"];

/** What the last of the words could be, going by the commands' own definitions. */
export function complete(program: Command, words: readonly string[]): Candidate[] {
  // Bash hands over `--flag=value` as three words.
  const earlier = words.slice(0, -1).filter((word) => word !== "=");
  const current = words.at(-1) === "=" ? "" : (words.at(-1) ?? "");
  if (earlier.includes("--")) return [];
  return candidates(commandIn(program, earlier), earlier.at(-1), current).filter(([word]) => word.startsWith(current));
}

/** The innermost command that the words name. */
export function commandIn(program: Command, words: readonly string[]): Command {
  return words.reduce((command, word) => command.commands.find((each) => each.name() === word) ?? command, program);
}

function candidates(command: Command, previous: string | undefined, current: string): Candidate[] {
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const named = (flag?: string): Option | undefined =>
    options.find((each) => flag && [each.long, each.short].includes(flag));
  const valuesOf = (option: Option | undefined, prefix = ""): Candidate[] =>
    (option?.argChoices ?? (option?.long === "--target" ? TARGETS : [])).map((value) => [prefix + value, ""]);

  if (named(previous)?.required) return valuesOf(named(previous));
  const [, flag] = /^(--[^=]+)=/.exec(current) ?? [];
  if (flag) return valuesOf(named(flag), `${flag}=`);
  if (current.startsWith("-")) return options.map(({ long, short, description }) => [long ?? short ?? "", description]);
  return [
    ...help.visibleCommands(command).map((each): Candidate => [each.name(), help.subcommandDescription(each)]),
    ...(command.registeredArguments[0]?.argChoices ?? []).map((choice): Candidate => [choice, ""]),
  ];
}
