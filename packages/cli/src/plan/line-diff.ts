import { diffArrays } from "diff";
import { commonEnds } from "./clip.ts";

/** Lines that both sides have, and then those that differ. */
export interface Edit {
  same: string[];
  removed: string[];
  added: string[];
}

/** Past either limit, all between the first and the last difference counts as rewritten: longer, but still true. */
const LIMITS = { maxEditLength: 1_000, timeout: 1_000 };

export function diffLines(before: readonly string[], after: readonly string[]): Edit[] {
  const [head, tail] = commonEnds(before, after);
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const parts = removed.length > 0 && added.length > 0 ? diffArrays(removed, added, LIMITS) : undefined;

  let edit: Edit = { same: before.slice(0, head), removed: parts ? [] : removed, added: parts ? [] : added };
  const edits = [edit];
  for (const part of parts ?? []) {
    if (part.added) edit.added = edit.added.concat(part.value);
    else if (part.removed) edit.removed = edit.removed.concat(part.value);
    else {
      edit = { same: part.value, removed: [], added: [] };
      edits.push(edit);
    }
  }
  return [...edits, { same: before.slice(before.length - tail), removed: [], added: [] }];
}
