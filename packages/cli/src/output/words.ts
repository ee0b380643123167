/** Control characters, those that reorder or hide text, and spaces that pass for a plain one. */
const UNSEEN = /[^\P{Cc}\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|[^\P{Zs} ]/gu;
const SHORT: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r" };

/** Users' text as one line that cannot steer a terminal or pass for our own output. */
export function printable(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text.replace(UNSEEN, (character) => {
    const hex = (character.codePointAt(0) as number).toString(16);
    return SHORT[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`);
  });
}

export function printableLines(text: string): string[] {
  return text.trimEnd().split(/\r?\n/).map(printable);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function indent(lines: readonly string[], width: number): string[] {
  const margin = " ".repeat(width);
  return lines.map((line) => line && margin + line);
}

export function duration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)}ms`;
  if (milliseconds < 59_950) return `${Number((milliseconds / 1000).toFixed(milliseconds < 10_000 ? 2 : 1))}s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}m${seconds % 60}s`;
}
