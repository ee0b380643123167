import { createHash } from "node:crypto";
import { styleFor } from "../output/style.ts";
import { count, printable, printableLines } from "../output/words.ts";
import { KINDS, type Kind } from "../plan/outcomes.ts";
import { summaryLine } from "../plan/summary.ts";
import { Html, html } from "../review/html.ts";
import type { Heading, RunRecord } from "../review/record.ts";
import { entriesOf } from "./entries.ts";
import { graphSection } from "./graph.ts";
import { ORDER, rowsOf } from "./rows.ts";
import { SCRIPT } from "./script.ts";
import { STYLES } from "./styles.ts";
import { timelineSection } from "./timeline.ts";
import type { Timings } from "./timings.ts";

/** In a larger run, unchanged tasks are counted and drawn but not listed. */
const MOST_LISTED = 5_000;

/** The whole report. Its policy lets it run its own script and no other, and fetch nothing. */
export function pageOf(run: RunRecord, timings: Timings, heading: Heading): string {
  const { dryRun, target } = run;
  const entries = entriesOf(run, timings);
  const listed = entries.filter(
    ({ kind, isCritical }) => entries.length <= MOST_LISTED || kind !== "unchanged" || isCritical,
  );
  const byKind = Map.groupBy(entries, ({ kind }) => kind);
  const name = printable(heading.name ?? "Taskwright");
  const summary = summaryLine(run, styleFor(false));
  const isBad = run.hasErrors || run.cancelled || run.summary.failed + run.summary.blocked > 0;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;
  const chips = ORDER.filter((kind) => byKind.has(kind)).map(
    (kind) =>
      html`<button class="chip ${kind}" data-kind="${kind}" aria-pressed="false"><b>${byKind.get(kind)?.length}</b> ${labelOf(kind, dryRun)}</button>`,
  );

  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${name} · ${summary}</title><style>${new Html(STYLES)}</style></head><body>
<header><p class="about"><code>tasks ${heading.operation}</code> · ${dryRun ? "dry run, nothing was written" : `target ${printable(target ?? "not reached")}`} · ${new Date().toISOString().slice(0, 16).replace("T", " ")} UTC</p>
<h1>${name} <span class="verdict ${isBad ? "failed" : dryRun ? "deferred" : "created"}">${summary.replace(/[:.].*/, "")}</span></h1></header>
${notices("failed", run.errors)}${notices("updated", run.warnings)}
${
  entries.length > 0 &&
  html`<nav>${chips}<input id="search" type="search" placeholder="Search names and diffs  ( / )" aria-label="Search names and diffs"></nav>
<main>${graphSection(entries, dryRun)}${timelineSection(entries)}
<section id="tasks"><div class="bar"><h2>Tasks</h2><p><span id="shown" role="status"></span>${listed.length < entries.length && ` Not listed: ${count(entries.length - listed.length, "unchanged task")}.`}</p>
<button id="clear" hidden>Show all</button><button id="expand">Expand</button><button id="collapse">Collapse</button></div>
${rowsOf(listed, { ...heading, dryRun })}</section></main><script>${new Html(SCRIPT)}</script>`
}
</body></html>\n`.text;
}

function labelOf(kind: Kind, dryRun: boolean): string {
  const [, colour, planned, done] = KINDS[kind];
  if (kind === "unchanged") return kind;
  return dryRun && colour !== "dim" && kind !== "failed" ? `to ${planned}` : done;
}

function notices(kind: string, messages: readonly string[]): Html | false {
  const label = kind === "failed" ? "Error" : "Warning";
  const lines = messages.map((message) => html`<p><b>${label}</b> ${printableLines(message).join("\n")}</p>`);
  return messages.length > 0 && html`<aside class="${kind}">${lines}</aside>`;
}
