import type { Tagged } from "../ec2/kind.ts";

// The tags that say what is ours. Later releases must be able to read them: see docs/aws.md.
export const PREFIX = "taskwright:";
export const OWNER = "taskwright:owner";
export const TASK = "taskwright:task";
const FORMAT = "taskwright:format";
const CURRENT_FORMAT = "1";

/** Leaves room for the type in a tag value, which holds 256 characters, and in a filter value, which holds 255. */
const LONGEST_NAME = 200;

export type Tags = Record<string, string>;

export function tagOf({ Tags = [] }: Tagged, key: string): string | undefined {
  return Tags.find(({ Key }) => Key === key)?.Value;
}

export function tagsOf({ Tags = [] }: Tagged): Tags {
  return Object.fromEntries(Tags.map(({ Key, Value = "" }) => [Key, Value]));
}

export function tagList(tags: Tags): { Key: string; Value: string }[] {
  return Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
}

export function ownershipTags(owner: string, key: string): Tags {
  return { [OWNER]: owner, [TASK]: key, [FORMAT]: CURRENT_FORMAT };
}

/** The value of one of a type's own `marks`. */
export function markOf(raw: Tagged, name: string): string | undefined {
  return tagOf(raw, PREFIX + name);
}

export function checkFormat(id: string, raw: Tagged): void {
  const format = tagOf(raw, FORMAT) ?? CURRENT_FORMAT;
  if (format === CURRENT_FORMAT) return;
  throw new Error(`${id} has tags of format ${format}, and this release reads ${CURRENT_FORMAT}. Upgrade Taskwright`);
}

/** A name must come back from a tag as it went in. */
export function checkName(name: string): string {
  if (name.length > LONGEST_NAME)
    throw new Error(`a name is kept in a tag, and has at most ${LONGEST_NAME} characters`);
  if (name !== name.trim() || /\p{Cc}/u.test(name)) {
    throw new Error("a name is kept in a tag, and cannot have blanks at its ends or control characters");
  }
  return name;
}
