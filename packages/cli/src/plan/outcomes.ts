import type { Outcome, Subject } from "@taskwright/core";
import type { Colour } from "../output/style.ts";
import { indent, printable } from "../output/words.ts";
import { changeLines } from "./changes.ts";
import type { Look } from "./look.ts";

/** Each kind of outcome: its mark, its colour, and its name in a plan and in a live run. */
export const KINDS = {
  created: ["+", "green", "create", "created"],
  updated: ["~", "yellow", "update", "updated"],
  replaced: ["±", "magenta", "replace", "replaced"],
  deleted: ["-", "red", "delete", "deleted"],
  deferred: ["?", "cyan", "keep", "kept"],
  unchanged: ["=", "dim", "same", "same"],
  skipped: ["·", "dim", "skip", "skipped"],
  blocked: ["·", "dim", "blocked", "blocked"],
  failed: ["✗", "red", "fail", "failed"],
} as const satisfies Record<string, readonly [string, Colour, string, string]>;

export type Kind = keyof typeof KINDS;

/** Skips that the user asked for. The summary counts them. */
const EXPECTED_SKIP = /^(left out by |its lifecycle is Ignore$|the run was stopped$)/;

export function kindOf({ status, action, deferred }: Outcome): Kind {
  if (deferred) return "deferred";
  return status === "updated" && action === "replace" ? "replaced" : status;
}

export function verbOf(outcome: Outcome, dryRun: boolean): string {
  return KINDS[kindOf(outcome)][dryRun ? 2 : 3];
}

export function nameOf({ key, part }: Subject): string {
  return printable(part === undefined ? key : `${key} › ${part}`);
}

export function isWorthShowing({ status, reason = "", written }: Outcome, { verbose }: Look): boolean {
  if (verbose || written) return true;
  return status === "skipped" ? !EXPECTED_SKIP.test(reason) : status !== "unchanged" && status !== "blocked";
}

/** A dry run's outcomes, under their contexts' names. Failures have a section of their own. */
export function planLines(outcomes: readonly Outcome[], look: Look): string[] {
  const { style } = look;
  const blocks: string[][] = [];
  let context: string | undefined;
  let wasLong = false;
  for (const outcome of outcomes) {
    if (!isWorthShowing(outcome, look) || outcome.status === "failed" || outcome.status === "blocked") continue;
    const [mark, colour, verb] = KINDS[kindOf(outcome)];
    const details = changeLines(outcome, look);
    const isFirst = outcome.context !== context;
    if (blocks.length > 0 && (isFirst || wasLong || details.length > 0)) blocks.push([""]);
    if (isFirst && !look.hidesContexts) blocks.push([style.bold(style.cyan(outcome.context))]);
    blocks.push([`  ${style[colour](`${mark} ${verb.padEnd(7)}`)} ${title(outcome, look)}`], indent(details, 6));
    context = outcome.context;
    wasLong = details.length > 0;
  }
  return blocks.flat();
}

/** One outcome of a live run. A creation takes one line, and a failure is explained at the end. */
export function liveLines(outcome: Outcome, contextWidth: number, look: Look): string[] {
  const { style, verbose } = look;
  const { status, context } = outcome;
  const [mark, colour, , verb] = KINDS[kindOf(outcome)];
  const where = look.hidesContexts ? "" : `${style.cyan(context.padEnd(contextWidth))}  `;
  const isBrief = status === "failed" || (status === "created" && !verbose);
  return [
    `${style[colour](`${mark} ${verb.padEnd(8)}`)} ${where}${title(outcome, look)}`,
    ...(isBrief ? [] : indent(changeLines(outcome, look), 4)),
  ];
}

function title(outcome: Outcome, { style }: Look): string {
  const note = outcome.reason ?? (kindOf(outcome) === "replaced" ? "deleted, then created again" : undefined);
  const name = style.bold(nameOf(outcome));
  if (note === undefined) return name;
  // A long run should not keep the cause of a failure to itself until it ends.
  const brief = outcome.status === "failed" ? note.replace(/\n.*|(?<=^.{60}).{10,}/s, "…") : note;
  return `${name}  ${style.dim(printable(brief))}`;
}
