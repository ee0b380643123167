import { type Change, formatPath, type Outcome } from "@taskwright/core";
import { indent, printable } from "../output/words.ts";
import { clip } from "./clip.ts";
import { hunkLines } from "./hunks.ts";
import type { Look } from "./look.ts";
import { asText, inline, outline } from "./values.ts";

/** An outcome's field diff. */
export function changeLines({ changes, action }: Outcome, look: Look): string[] {
  return changes.flatMap((change) => linesOf(change, action === "replace", look));
}

function linesOf({ path, before, after, immutable }: Change, isReplaced: boolean, look: Look): string[] {
  const { style, verbose } = look;
  const sign = before === undefined ? style.green("+") : after === undefined ? style.red("-") : style.yellow("~");
  const label = path.length === 0 ? sign : `${sign} ${printable(formatPath(path))}:`;
  const note = immutable ? `  ${style.magenta(isReplaced ? "(forces replacement)" : "(immutable)")}` : "";

  const [was, now] = [before, after].map((value) => (value === undefined ? "" : inline(value)));
  if (was !== undefined && now !== undefined) {
    const show = (line: string, other: string): string => printable(verbose ? line : clip(line, other || undefined));
    const sides = [style.red(show(was, now)), style.green(show(now, was))].filter(Boolean);
    if (sides.length < 2 || Math.max(was.length, now.length) <= 40) return [`${label} ${sides.join(" → ")}${note}`];
    return [label + note, `    ${style.red("-")} ${sides[0]}`, `    ${style.green("+")} ${sides[1]}`];
  }

  const isCompared = before !== undefined && after !== undefined;
  const hunks = hunkLines(toLines(before, isCompared), toLines(after, isCompared), look);
  return path.length === 0 && !immutable ? hunks : [label + note, ...indent(hunks, 4)];
}

function toLines(value: unknown, sorted: boolean): string[] {
  if (value === undefined) return [];
  const text = asText(value);
  if (text === undefined) return outline(value, sorted).map((line) => `${line}\n`);
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
