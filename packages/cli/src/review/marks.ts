import { type Style, styleFrom } from "../output/style.ts";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: the marks are control characters
const MARK = /\x01(\w+)\x02|\x03/g;
const SIGNED = /^( *)\x01(?:green|red|yellow)\x02([-+~])/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above

/** Notes a plan's colours for another format to take up. Users' text cannot forge a mark, since `printable` escapes them. */
export const MARKS: Style = styleFrom((colour, text) => `\x01${colour}\x02${text}\x03`);

export function replaceMarks(text: string, open: (colour: string) => string, close: string): string {
  return text.replace(MARK, (_, colour?: string) => (colour ? open(colour) : close));
}

/** A marked line with its sign moved to the first column, which is what a `diff` code block is coloured by. */
export function asDiffLine(line: string): string {
  const [signed = "", margin = "", sign = " "] = SIGNED.exec(line) ?? [];
  const text = signed ? `${margin} ${line.slice(signed.length)}` : line;
  return (sign === "~" ? "!" : sign) + replaceMarks(text, () => "", "");
}
