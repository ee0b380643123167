import type { Outcome } from "@taskwright/core";
import { printError } from "../output/diagnostics.ts";
import { withPlaces } from "../output/places.ts";
import type { Printer } from "../output/printer.ts";
import { Progress } from "../output/progress.ts";
import { reserveStdout, stdout, streamsAreJoined } from "../output/stream.ts";
import { styleFor } from "../output/style.ts";
import { count, indent, printable, printableLines } from "../output/words.ts";
import { changeLines } from "../plan/changes.ts";
import { clip } from "../plan/clip.ts";
import { describeFailure, failureLines } from "../plan/failures.ts";
import { isWorthShowing, type Kind, kindOf, nameOf, verbOf } from "../plan/outcomes.ts";
import { summaryLine } from "../plan/summary.ts";
import { html } from "./html.ts";
import { asDiffLine, MARKS } from "./marks.ts";
import { type Heading, type RunRecord, recorder } from "./record.ts";

/** GitHub takes 65,536 characters. This is in bytes, and leaves room for a line or two of the user's own. */
const MOST_BYTES = 64_000;
/** For each of the errors, the failures and the warnings. */
const MOST_PROBLEM_BYTES = 5_000;
/** A longer section starts folded. */
const MOST_OPEN_LINES = 60;
/** What a reviewer can least afford to miss gets room first. */
const URGENCY: readonly Kind[] = ["deleted", "replaced", "updated", "created", "deferred", "skipped", "unchanged"];
const SIGNS: Partial<Record<Kind, string>> = { created: "+", updated: "!", replaced: "-", deleted: "-" };
const PLAIN = styleFor(false);

/** Prints a run, once it has ended, as a comment for a pull request. */
export function markdownPrinter(heading: Heading): Printer {
  reserveStdout();
  const progress = new Progress({ live: true });
  const record = recorder(heading, (run) => {
    stdout.print([toMarkdown(run, heading)]);
    const failures = run.outcomes.filter(({ status }) => status === "failed").map(describeFailure);
    if (!streamsAreJoined()) for (const problem of [...run.errors, ...failures].slice(0, 20)) printError(problem);
  });
  return (event) => {
    progress.note(event);
    record(event);
  };
}

/** Users' text appears only in code, where GitHub reads no markup, mention or link. */
export function toMarkdown(run: RunRecord, { name, operation, verbose }: Heading): string {
  const lost = run.outcomes.filter((outcome) => ["deleted", "replaced"].includes(kindOf(outcome))).length;
  const about = [`tasks ${operation}`, name].flatMap((text) => (text ? code(text) : []));
  const head = [
    `### ${summaryLine(run, PLAIN)}`,
    `<p>${about.join(" · ")}${run.dryRun ? " · nothing was written" : ""}</p>`,
    run.dryRun && lost > 0 && `> [!WARNING]\n> This plan deletes or replaces ${count(lost, "thing")}.`,
    problems("Errors", run.errors.flatMap(printableLines)),
    problems("Failures", failureLines(run.outcomes, { style: PLAIN, verbose })),
    problems("Warnings", run.warnings.flatMap(printableLines)),
  ].filter(Boolean);

  // Fences and headings take room too, and how much is known only afterwards.
  for (let room = MOST_BYTES - bytes(head.join("\n\n")); ; room = Math.floor(room * 0.95)) {
    const text = [...head, ...changes(run, verbose, room)].join("\n\n");
    if (bytes(text) <= MOST_BYTES || room <= 0) return text;
  }
}

/** Every name that fits, and then every diff that fits. */
function changes({ outcomes, dryRun }: RunRecord, verbose: boolean, room: number): string[] {
  const look = { style: MARKS, verbose };
  const byKind = Map.groupBy(
    outcomes.filter((outcome) => isWorthShowing(outcome, look)),
    kindOf,
  );
  const wanted = URGENCY.flatMap((kind) => byKind.get(kind) ?? []);
  const shown = new Map<Outcome, string[]>();
  for (const outcome of wanted) {
    const reason = outcome.reason ? `  ${clip(printable(withPlaces(outcome.reason)))}` : "";
    const title = `${SIGNS[kindOf(outcome)] ?? "#"} ${verbOf(outcome, dryRun).padEnd(8)}${dryRun ? "" : " "}${nameOf(outcome)}${reason}`;
    if (bytes(title) > room) break;
    room -= bytes(title);
    shown.set(outcome, [title]);
  }
  let diffless = 0;
  for (const [outcome, lines] of shown) {
    const diff = indent(changeLines(outcome, look), 3).map(asDiffLine).join("\n");
    if (diff === "") continue;
    if (bytes(diff) > room) diffless++;
    else {
      room -= bytes(diff);
      lines.push(diff);
    }
  }

  const sections = [
    ...Map.groupBy(
      outcomes.filter((outcome) => shown.has(outcome)),
      ({ context }) => context,
    ),
  ].map(([context, group]) => {
    const text = group.flatMap((outcome) => shown.get(outcome)).join("\n");
    const open = text.split("\n").length <= MOST_OPEN_LINES ? " open" : "";
    return `<details${open}><summary>${code(context)} · ${count(group.length, "task")}</summary>\n\n${fenced(text, "diff")}\n\n</details>`;
  });
  const cut = [
    shown.size < wanted.length && count(wanted.length - shown.size, "task"),
    diffless > 0 && `the diffs of ${count(diffless, "task")}`,
  ].filter(Boolean);
  const note = `> [!NOTE]\n> To fit a comment, this leaves out ${cut.join(" and ")}. \`--report plan.html\` has them all.`;
  return cut.length > 0 ? [note, ...sections] : sections;
}

function problems(title: string, lines: readonly string[]): string | false {
  let room = MOST_PROBLEM_BYTES;
  const shown = lines
    .map((line) => (line.length > 1_000 ? clip(line) : line))
    .filter((line) => {
      room -= bytes(line);
      return room >= 0;
    });
  if (shown.length < lines.length) shown.push(`⋮ ${count(lines.length - shown.length, "more line")}`);
  return lines.length > 0 && `**${title}**\n\n${fenced(shown.join("\n"), "text")}`;
}

function fenced(text: string, language: string): string {
  // Only a line that is all backticks can close a block.
  const longest = [...text.matchAll(/^ *(`+)/gm)].reduce((most, [, run = ""]) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function code(text: string): string {
  return html`<code>${clip(printable(text))}</code>`.text;
}

function bytes(line: string): number {
  return Buffer.byteLength(line) + 1;
}
