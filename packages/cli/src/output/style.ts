import { styleText } from "node:util";

const NAMES = ["bold", "dim", "red", "green", "yellow", "magenta", "cyan"] as const;

export type Colour = (typeof NAMES)[number];
export type Style = Readonly<Record<Colour, (text: string) => string>>;

export function styleFor(coloured: boolean): Style {
  const painter = (name: Colour) => (text: string) =>
    coloured && text ? styleText(name, text, { validateStream: false }) : text;
  return Object.fromEntries(NAMES.map((name) => [name, painter(name)])) as Style;
}
