import type { Outcome } from "@taskwright/core";
import { thrownAt, withPlaces } from "../output/places.ts";
import { count, indent, printable, printableLines } from "../output/words.ts";
import { changeLines } from "./changes.ts";
import type { Look } from "./look.ts";
import { nameOf } from "./outcomes.ts";

const MOST_NAMES = 3;

/** Why tasks failed, and what that blocked. Tasks that share a reason share an entry. */
export function failureLines(outcomes: readonly Outcome[], look: Look): string[] {
  const { style, verbose } = look;
  const blocked = byReason(outcomes.filter(({ status }) => status === "blocked"));
  const names = (group: readonly Outcome[]): string => {
    const shown = verbose ? group : group.slice(0, MOST_NAMES);
    return (
      shown.map(nameOf).join(", ") + (shown.length < group.length ? ` and ${group.length - shown.length} more` : "")
    );
  };

  const failures = byReason(outcomes.filter(({ status }) => status === "failed")).map(([reason, group]) => {
    const first = group[0] as Outcome;
    const shown = verbose ? group : group.slice(0, MOST_NAMES);
    return [
      ...shown.map((outcome) => {
        const notes = [
          !look.hidesContexts && outcome.context,
          placeOf(outcome),
          outcome.written && "a write was attempted",
        ].filter(Boolean);
        const verb = outcome.action ? `cannot ${outcome.action}` : "failed";
        return `${style.red(`✗ ${verb}`)} ${style.bold(nameOf(outcome))}  ${style.dim(printable(notes.join(", ")))}`;
      }),
      ...(shown.length < group.length ? [style.red(`✗ and ${group.length - shown.length} more, all because:`)] : []),
      ...indent(printableLines(withPlaces(reason)), 4),
      ...(group.length === 1 && first.action !== "create" ? indent(changeLines(first, look), 4) : []),
    ];
  });

  const causes = verbose ? blocked : blocked.slice(0, 2 * MOST_NAMES);
  const rest = blocked.slice(causes.length).reduce((sum, [, group]) => sum + group.length, 0);
  const consequences = [
    ...causes.flatMap(([reason, group]) => [
      `${style.yellow(`· ${count(group.length, "task")} blocked:`)} ${printable(reason)}`,
      `    ${style.dim(names(group))}`,
    ]),
    ...(rest > 0 ? [style.yellow(`· ${rest} more blocked`)] : []),
  ];
  return [...failures, consequences].flatMap((entry) => (entry.length > 0 ? ["", ...entry] : [])).slice(1);
}

/** A failure as one message. */
export function describeFailure(outcome: Outcome): string {
  return [placeOf(outcome), nameOf(outcome), outcome.reason].filter(Boolean).join(": ");
}

export function placeOf({ source, error }: Outcome): string | undefined {
  return source ?? thrownAt(error);
}

function byReason(outcomes: readonly Outcome[]): [string, Outcome[]][] {
  return [...Map.groupBy(outcomes, ({ reason = "" }) => reason)];
}
