import { distance } from "fastest-levenshtein";

/** Ends a message with the choice that a slip most likely stands for, or with nothing when none is close. */
export function didYouMean(given: string, choices: Iterable<string>): string {
  let best: string | undefined;
  let least = Math.min(2 + given.length / 8, given.length / 2) + 0.5;
  for (const choice of choices) {
    if (Math.abs(choice.length - given.length) >= least) continue;
    const edits = distance(given.toLowerCase(), choice.toLowerCase());
    if (edits < least) [best, least] = [choice, edits];
  }
  return best === undefined ? "" : `. Did you mean ${best}?`;
}
