import type { Outcome } from "@taskwright/core";
import { withPlaces } from "../output/places.ts";
import { count, duration, printable, printableLines } from "../output/words.ts";
import { changeLines } from "../plan/changes.ts";
import { placeOf } from "../plan/failures.ts";
import { KINDS, type Kind, verbOf } from "../plan/outcomes.ts";
import { Html, html } from "../review/html.ts";
import { MARKS, replaceMarks } from "../review/marks.ts";
import type { Heading } from "../review/record.ts";
import type { Entry } from "./entries.ts";

/** What needs a reviewer's eye comes first. */
export const ORDER: readonly Kind[] = [
  "failed",
  "deleted",
  "replaced",
  "updated",
  "created",
  "deferred",
  "blocked",
  "skipped",
  "unchanged",
];

/** Only this many diffs start open, which keeps a large page quick. */
const MOST_OPEN = 50;
const MOST_LINKS = 20;
/** A longer diff is abbreviated as in the terminal, unless the run is verbose. */
const MOST_DIFF_CHARACTERS = 200_000;

export function rowsOf(entries: readonly Entry[], heading: Heading): Html[] {
  const byKind = Map.groupBy(entries, ({ kind }) => kind);
  return ORDER.flatMap((kind) => byKind.get(kind) ?? []).map((entry, index) => row(entry, index < MOST_OPEN, heading));
}

function row(entry: Entry, mayOpen: boolean, { dryRun, verbose }: Heading): Html {
  const { id, kind, name, context, outcome, span, needs, neededBy, isCritical } = entry;
  const reason = printableLines(withPlaces(outcome.reason ?? "")).join("\n");
  const diff = diffOf(outcome, verbose);
  const retries = [...Map.groupBy(span?.retries ?? [], ({ reason }) => reason)];
  const facts = [
    fact("Declared at", [printable(placeOf(outcome) ?? "")].filter(Boolean)),
    fact("Needs", links(needs)),
    fact("Needed by", links(neededBy)),
    fact(
      "Retried",
      retries.map(([why, times]) => `${printable(withPlaces(why))} (${count(times.length, "time")})`),
    ),
    fact(
      "Waited",
      [...(span?.waits ?? [])].map((why) => printable(withPlaces(why))),
    ),
    kind === "failed" && outcome.written && fact("Note", ["a write was attempted"]),
  ];
  const isOpen = mayOpen && (diff !== undefined || kind === "failed");
  return html`<details id="t${id}" class="task ${kind}" data-kind="${kind}"${isOpen && html` open`}><summary><span class="verb">${KINDS[kind][0]} ${verbOf(outcome, dryRun)}</span> <span class="name">${name}</span> <span class="why">${reason}</span> ${isCritical && html`<span class="tag">critical path</span>`} <span class="context">${context}</span> ${span && html`<span class="time">${duration(span.end - span.start)}</span>`}</summary>
${reason !== "" && html`<p class="reason">${reason}</p>`}${diff}<dl>${facts}</dl></details>\n`;
}

function diffOf(outcome: Outcome, verbose: boolean): Html | undefined {
  let text = changeLines(outcome, { style: MARKS, verbose: true }).join("\n");
  if (text.length > MOST_DIFF_CHARACTERS) text = changeLines(outcome, { style: MARKS, verbose }).join("\n");
  if (text === "") return undefined;
  return new Html(replaceMarks(html`<pre>${text}</pre>`.text, (colour) => `<span class="${colour}">`, "</span>"));
}

function links(entries: readonly Entry[]): (Html | string)[] {
  const shown = entries.slice(0, MOST_LINKS).map(({ id, name }) => html`<a href="#t${id}">${name}</a>`);
  return entries.length > MOST_LINKS ? [...shown, `and ${entries.length - MOST_LINKS} more`] : shown;
}

function fact(label: string, values: readonly (Html | string)[]): Html | false {
  return values.length > 0 && html`<dt>${label}</dt><dd>${values.map((value) => html`<span>${value}</span> `)}</dd>`;
}
