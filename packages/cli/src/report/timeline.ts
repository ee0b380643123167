import { withPlaces } from "../output/places.ts";
import { count, duration, printable } from "../output/words.ts";
import { type Html, html } from "../review/html.ts";
import type { Entry } from "./entries.ts";
import type { Span } from "./timings.ts";

const MOST_LANES = 2_000;

type Timed = Entry & { readonly span: Span };

export function timelineSection(entries: readonly Entry[]): Html | undefined {
  const timed = entries.filter((entry): entry is Timed => entry.span !== undefined);
  if (timed.length === 0) return undefined;
  const total = timed.reduce((most, { span }) => Math.max(most, span.end), 1);
  const weight = ({ isCritical, span }: Timed): number =>
    span.end - span.start + (isCritical ? 2 * total : 0) + (span.retries.length > 0 ? total : 0);
  const shown = timed
    .toSorted((a, b) => weight(b) - weight(a))
    .slice(0, MOST_LANES)
    .sort((a, b) => a.span.start - b.span.start);
  const cut =
    shown.length < timed.length && ` The ${count(timed.length - shown.length, "quickest task")} are left out.`;

  return html`<section id="timeline">
<div class="bar"><h2>Timeline</h2><p>${duration(total)} in all.${cut} <span class="key"><i class="retry"></i> retry</span> <span class="key"><i class="path"></i> critical path</span></p>
<button id="critical" aria-pressed="false">Critical path only</button></div>
<div class="lanes"><div class="axis"><span></span><span class="track">${[0, 1, 2, 3].map((quarter) => html`<span>${duration((total * quarter) / 4)}</span>`)}</span><span></span></div>
${shown.map((entry) => lane(entry, total))}</div></section>`;
}

function lane({ id, kind, name, context, isCritical, span }: Timed, total: number): Html {
  const place = (from: number, to: number): string =>
    `left:${((100 * from) / total).toFixed(2)}%;width:${((100 * (to - from)) / total).toFixed(2)}%`;
  const retries = span.retries.map(
    ({ at, delay, reason }) =>
      html`<i class="retry" style="${place(at, Math.min(at + delay, span.end))}" title="${printable(withPlaces(reason))}"></i>`,
  );
  return html`<a class="lane ${kind}${isCritical && " critical"}" href="#t${id}" data-id="${id}" title="${context}: ${name}"><span class="name">${name}</span><span class="track"><b style="${place(span.start, span.end)}"></b>${retries}</span><span class="time">${retries.length > 0 && html`<em>↻${retries.length}</em> `}${duration(span.end - span.start)}</span></a>\n`;
}
