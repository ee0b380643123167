import { styleText } from "node:util";

const NAMES = ["bold", "dim", "red", "green", "yellow", "magenta", "cyan"] as const;

export type Colour = (typeof NAMES)[number];
export type Style = Readonly<Record<Colour, (text: string) => string>>;

export function styleFor(coloured: boolean): Style {
  return styleFrom((name, text) => (coloured ? styleText(name, text, { validateStream: false }) : text));
}

export function styleFrom(paint: (name: Colour, text: string) => string): Style {
  return Object.fromEntries(NAMES.map((name) => [name, (text: string) => text && paint(name, text)])) as Style;
}
