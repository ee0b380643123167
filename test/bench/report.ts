import type { Results, Target } from "./results.ts";

/** The timings and the targets, as Markdown. */
export function report(results: Results, targets: readonly Target[]): string {
  const timings = [...results.byWork].flatMap(([work, byTool]) =>
    [...byTool].map(([tool, samples], index) => {
      const seconds = results.values(work, tool, "seconds");
      return [
        index === 0 ? work : "",
        tool,
        figure(results.median(work, tool)),
        samples.length > 1 ? `${figure(seconds[0])}–${figure(seconds.at(-1))}` : "",
        String(samples.length),
        figure(results.median(work, tool) / results.median(work, "tasks")),
        figure(Math.round(results.median(work, tool, "requests"))),
        figure(Math.round(results.median(work, tool, "megabytes"))),
        figure(results.median(work, tool, "cpu"), 2),
        figure(results.median(work, tool, "serverCpu"), 2),
      ];
    }),
  );
  const verdicts = targets.map(({ name, value, atMost = Infinity, atLeast = 0 }) => [
    name,
    figure(value),
    atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`,
    Number.isNaN(value) ? "skipped" : value >= atLeast && value <= atMost ? "yes" : "NO",
  ]);
  return [
    table(
      ["Work", "Tool", "Median, s", "Range", "Runs", "× tasks", "Requests", "Peak MB", "CPU, s", "Server CPU, s"],
      timings,
    ),
    table(["Target", "Measured", "Bound", "Reached"], verdicts),
  ].join("");
}

function figure(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "";
  return Number.isInteger(value) || value >= 10 ** (digits - 1) ? value.toFixed(0) : value.toPrecision(digits);
}

function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`;
  return `${[head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("")}\n`;
}
