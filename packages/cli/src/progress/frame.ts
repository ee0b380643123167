import truncate from "cli-truncate";
import { withPlaces } from "../output/places.ts";
import type { Colour, Style } from "../output/style.ts";
import { duration, printable } from "../output/words.ts";
import type { Activities, Activity } from "./activities.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const BAR = 20;
const MOST_ROWS = 10;

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly style: Style;
}

/** The live view's lines, which fit the screen. It looks at only as many tasks as it shows. */
export function frameOf(activities: Activities, { columns, rows, style }: Screen, now: number): string[] {
  const { running, deferred, counts, graph, ended, cancelled, since } = activities;
  // Deletions are not in the graph, so the total can grow.
  const total = Math.max(graph?.size ?? 0, ended + running.size + deferred.size);
  const verb = cancelled ? "Stopping" : !graph ? "Preparing" : graph.dryRun ? "Planning" : "Applying";
  const filled = Math.floor((BAR * ended) / (total || 1));
  const head = [
    `${style.cyan(SPINNER[Math.floor(now / 100) % SPINNER.length] as string)} ${style.bold(verb)}`,
    graph && columns >= 60 && style.cyan("━".repeat(filled)) + style.dim("─".repeat(BAR - filled)),
    graph && `${ended}/${total}`,
    style.dim(seconds(now - since)),
  ];
  const tally: [number | undefined, string, Colour][] = [
    [counts.failed, "failed", "red"],
    [running.size, "running", "cyan"],
    [deferred.size, "deferred", "yellow"],
    [total - ended - running.size - deferred.size, "queued", "dim"],
    [
      (counts.created ?? 0) + (counts.updated ?? 0) + (counts.deleted ?? 0),
      graph?.dryRun ? "to change" : "changed",
      "green",
    ],
    [counts.unchanged, "unchanged", "dim"],
    [counts.blocked, "blocked", "yellow"],
    [counts.skipped, "skipped", "dim"],
  ];

  // Both kinds get a share of the rows, the oldest first.
  const room = Math.max(0, Math.min(MOST_ROWS, rows - 6));
  const waiting = first(deferred, Math.max(Math.ceil(room / 2), room - running.size));
  const shown = [...first(running, room - waiting.length), ...waiting];
  const hidden = running.size + deferred.size - shown.length;
  const row = ({ name, why, attempt = 0, since }: Activity): string => {
    const label = truncate(printable(name), why ? Math.max(8, Math.floor(columns * 0.4)) : Math.max(8, columns - 14), {
      position: "middle",
    });
    const time = style.dim(seconds(now - since) + (attempt > 1 && columns >= 60 ? `, try ${attempt + 1}` : ""));
    if (!why) return `  ${style.cyan("▸")} ${label}  ${time}`;
    return `  ${style.yellow("◷")} ${label}  ${time}  ${style.yellow(printable(withPlaces(why).slice(0, columns)))}`;
  };

  return [
    head.filter(Boolean).join("  "),
    `  ${tally.flatMap(([amount, label, colour]) => (amount ? style[colour](`${amount} ${label}`) : [])).join(", ")}`,
    ...shown.map(row),
    ...(hidden > 0 && room > 0 ? [style.dim(`  and ${hidden} more`)] : []),
  ]
    .slice(0, Math.max(0, rows - 2))
    .map((line) => truncate(line.replaceAll("\t", " "), columns - 1));
}

function seconds(milliseconds: number): string {
  return milliseconds < 60_000 ? `${Math.floor(milliseconds / 1000)}s` : duration(milliseconds);
}

function first(activities: Map<string, Activity>, most: number): Activity[] {
  const each = activities.values();
  return Array.from({ length: Math.min(most, activities.size) }, () => each.next().value as Activity);
}
