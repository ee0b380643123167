import { count, printable } from "../output/words.ts";
import { clip } from "./clip.ts";
import { diffLines } from "./line-diff.ts";
import type { Look } from "./look.ts";

const CONTEXT = 3;
/** The most lines shown of something wholly new or gone, of one edit's side, and of a whole diff. */
const MOST = { whole: 20, side: 100, diff: 500 };
const BLANKS: Readonly<Record<string, string>> = { " ": "·", "\t": "→" };

/** A line diff with context. Each line keeps its `\n`, so that a missing last one is a difference. */
export function hunkLines(before: readonly string[], after: readonly string[], look: Look): string[] {
  const { style, verbose } = look;
  const edits = diffLines(before, after);
  const isWhole = before.length === 0 || after.length === 0;
  const more = (amount: number): string => style.dim(`⋮ ${count(amount, "more line")}; --verbose shows all`);
  const shorten = (line: string, other?: string): string => (verbose ? line : clip(line, other));

  const context = (lines: string[], isFirst: boolean, isLast: boolean): string[] => {
    const show = (line: string): string => style.dim(`  ${printable(shorten(line.replace(/\r?\n$/, "")))}`.trimEnd());
    const lead = isFirst ? 0 : CONTEXT;
    const hidden = lines.length - lead - (isLast ? 0 : CONTEXT);
    if (hidden <= 1) return lines.map(show);
    const gap = style.dim(`⋮ ${count(hidden, "unchanged line")}`);
    return [...lines.slice(0, lead).map(show), gap, ...lines.slice(lead + hidden).map(show)];
  };

  const side = (sign: "-" | "+", lines: string[], others: string[]): string[] => {
    const most = isWhole ? MOST.whole : MOST.side;
    const shown = verbose || lines.length <= most + CONTEXT ? lines : lines.slice(0, most);
    const paint = sign === "+" ? style.green : style.red;
    const printed = shown.map((line, index) => {
      const other = others[index]?.replace(/\n$/, "");
      const text = line.replace(/\n$/, "");
      const marked = printable(
        markBlanks(shorten(text, other), other !== undefined && differOnlyInBlanks(text, other)),
      );
      return paint(marked ? `${sign} ${marked}` : sign) + (text === line ? style.dim(" (no final newline)") : "");
    });
    return shown === lines ? printed : [...printed, more(lines.length - most)];
  };

  const lines = edits.flatMap(({ same, removed, added }, index) => [
    ...context(same, index === 0, index === edits.length - 1),
    ...side("-", removed, added),
    ...side("+", added, removed),
  ]);
  return verbose || lines.length <= MOST.diff ? lines : [...lines.slice(0, MOST.diff), more(lines.length - MOST.diff)];
}

function differOnlyInBlanks(a: string, b: string): boolean {
  const bare = (text: string): string => text.replace(/[ \t]/g, "");
  return a.trimEnd() !== b.trimEnd() && bare(a.trimEnd()) === bare(b.trimEnd());
}

/** Blanks at the end of a line are always marked. */
function markBlanks(line: string, everywhere: boolean): string {
  const from = everywhere ? 0 : line.trimEnd().length;
  return line.slice(0, from) + line.slice(from).replace(/[ \t]/g, (blank) => BLANKS[blank] as string);
}
