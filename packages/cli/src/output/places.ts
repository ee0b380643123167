import { relative, sep } from "node:path";

/** What V8 calls the compiled config. */
export const COMPILED = "taskwright:config";

/** How the compiled config's URL starts. The rest is its whole text. */
export const CODE_URL = "data:text/javascript;taskwright;base64,";

// The engine may have masked a part of the URL as "(secret)".
const CODE = new RegExp(`${CODE_URL}[\\w+/=()]*`, "g");
const FRAME = new RegExp(`${COMPILED}:(\\d+)(?::(\\d+))?`, "g");

type Locate = (line: number, column: number | undefined) => string | undefined;
let locate: Locate = () => undefined;

/** Says how a position in the compiled config leads back to the user's `file:line`. */
export function setLocator(locator: Locate): void {
  locate = locator;
}

/** The innermost line of the user's own files in an error's stack. */
export function thrownAt(error: unknown): string | undefined {
  for (const [, line, column] of stackOf(error).matchAll(FRAME)) {
    const place = locate(Number(line), column ? Number(column) : undefined);
    if (place) return place;
  }
  return undefined;
}

/** Puts the user's files in place of the compiled config. */
export function withPlaces(text: string): string {
  return withoutCode(text).replace(
    FRAME,
    (frame, line, column) => locate(Number(line), column && Number(column)) ?? frame,
  );
}

/** Node quotes the compiled config's URL in some errors. */
export function withoutCode(text: string): string {
  return text.replace(CODE, COMPILED);
}

/** A path as it is shortest to read from the working directory. */
export function shortPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.startsWith(`..${sep}..`) ? path : near || ".";
}

function stackOf(error: unknown): string {
  return error instanceof Error ? withoutCode(String(error.stack)) : "";
}
