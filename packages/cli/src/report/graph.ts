import truncate from "cli-truncate";
import { KINDS, verbOf } from "../plan/outcomes.ts";
import { type Html, html } from "../review/html.ts";
import type { Entry } from "./entries.ts";
import { type Box, fold } from "./fold.ts";
import { arrange, BOX, type Island, type Point } from "./layout.ts";

const MARGIN = 32;
const LABEL_COLUMNS = 21;

export function graphSection(entries: readonly Entry[], dryRun: boolean): Html {
  const boxes = fold(entries);
  const islands = arrange(boxes);
  const width = Math.ceil(Math.max(...islands.map(({ x, width }) => x + width))) + 2 * MARGIN;
  const height = Math.ceil(Math.max(...islands.map(({ y, height }) => y + height))) + 2 * MARGIN;
  const folded = boxes.length < entries.length && " Similar tasks share a box; choose it to list them.";
  return html`<section id="graph">
<div class="bar"><h2>Graph</h2><p>An arrow leads to what needs it.${folded}</p>
<button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button><button id="zoom-fit">Fit</button></div>
<div class="canvas"><svg viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}" width="${width}">
<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
${islands.map((island) => drawIsland(island, dryRun))}</svg></div></section>`;
}

function drawIsland({ x, y, centres, edges }: Island, dryRun: boolean): Html {
  const lines = edges.map(({ from, to, bends }) => {
    const [start, end] = [centres.get(from), centres.get(to)] as [Point, Point];
    const half = (Math.sign(end.x - start.x) * BOX.width) / 2;
    // A bend at a column of boxes becomes a level run past it, so no edge cuts a corner through a box.
    const runs = bends
      .filter((_, index) => index % 2 === 1)
      .flatMap(({ x, y }) => [
        { x: x - half, y },
        { x: x + half, y },
      ]);
    const path = curve([{ x: start.x + half, y: start.y }, ...runs, { x: end.x - half, y: end.y }]);
    const isCritical = to.members.some(({ heldUpBy }) => heldUpBy && from.members.includes(heldUpBy));
    return html`<path class="edge${isCritical && " critical"}" data-ends="${from.members[0].id} ${to.members[0].id}" d="${path}"/>`;
  });
  return html`<g transform="translate(${x} ${y})">${lines}${[...centres].map(([box, centre]) => drawBox(box, centre, dryRun))}</g>`;
}

function drawBox({ members }: Box, { x, y }: Point, dryRun: boolean): Html {
  const [{ kind, name, type, context, outcome }] = members;
  const isOne = members.length === 1;
  const shared = (field: "type" | "context"): boolean => members.every((entry) => entry[field] === members[0][field]);
  const label = isOne ? name.slice(type.length + 1) : `${members.length} × ${shared("type") ? type : "task"}`;
  const note = [isOne && type, shared("context") && context].filter(Boolean).join(" · ");
  const title = `${verbOf(outcome, dryRun)} ${isOne ? name : label}`;
  return html`<g class="box ${kind}" tabindex="0" role="button" data-ids="${members.map(({ id }) => id).join(" ")}" transform="translate(${x - BOX.width / 2} ${y - BOX.height / 2})"><title>${title}</title>
${!isOne && html`<rect x="4" y="4" width="${BOX.width}" height="${BOX.height}" rx="8"/>`}<rect width="${BOX.width}" height="${BOX.height}" rx="8"/>
<text class="mark" x="17" y="28">${KINDS[kind][0]}</text><text class="note" x="32" y="18">${truncate(note, LABEL_COLUMNS + 4)}</text><text x="32" y="35">${truncate(label, LABEL_COLUMNS, { position: "middle" })}</text></g>`;
}

function curve(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const from = points[index - 1];
      if (!from) return `M${x} ${y}`;
      const middle = (from.x + x) / 2;
      return `C${middle} ${from.y} ${middle} ${y} ${x} ${y}`;
    })
    .join("");
}
