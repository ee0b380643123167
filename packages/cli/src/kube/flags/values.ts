import { InvalidArgumentError, Option } from "commander";
import { parseDuration } from "../../flags/duration.ts";

/** The longest that a timer can wait. */
const LONGEST = 2 ** 31 - 1;

/** `--context "$UNSET"` must not come to mean the current context. */
export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
  return text;
}

/** Milliseconds, where 0 stands for the default. */
export function parseTime(text: string): number {
  return Math.min(Math.ceil(parseDuration(text)), LONGEST);
}

/** The one of `choices` that is meant, in any case. */
export function choose<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  const choice = choices.find((each) => each.toLowerCase() === text.toLowerCase());
  if (choice === undefined) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  return choice;
}

/** A flag with fixed choices, of which the first is the default. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  const [first, ...others] = choices;
  return new Option(flags, `${description}: ${first} (the default), ${others.join(", ")}`).argParser((text) =>
    choose(choices, text),
  );
}
