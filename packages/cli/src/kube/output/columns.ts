import { stdout } from "../../output/stream.ts";
import { printable } from "../../output/words.ts";

/** Prints rows in order under their headings. A column with nothing in it is left out. */
export function printColumns(headings: readonly string[], rows: readonly (readonly string[])[]): void {
  if (rows.length === 0) return;
  const sorted = rows.map((row) => row.map(printable)).sort((a, b) => (a.join("\0") < b.join("\0") ? -1 : 1));
  const columns = headings.flatMap((heading, index) => {
    const width = sorted.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0);
    return width === 0 ? [] : { index, width: Math.max(width, heading.length) };
  });
  const line = (row: readonly string[]): string =>
    columns
      .map(({ index, width }) => (row[index] || "-").padEnd(width))
      .join("  ")
      .trimEnd();
  stdout.print([stdout.style.bold(line(headings)), ...sorted.map(line)]);
}
