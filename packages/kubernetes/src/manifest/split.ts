/** The text of one document, and the line of the file on which it starts. */
export interface Piece {
  text: string;
  line: number;
}

const SEPARATOR = /(?<=\n)---[ \t]*(?:#[^\n]*)?(?=\n|$)/g;
const ESCAPE_QUOTE_OR_BRACE = /\\.|"|\{|\}\s*/g;

/** Cuts at `---` lines before parsing, as kubectl does, so one broken document hides no problem in another. */
export function* splitDocuments(file: string): Generator<Piece> {
  // Byte order marks turn up in the middle of files that were concatenated.
  const clean = `\n${file}${file.endsWith("\n") ? "" : "\n"}`.replace(/\r\n?/g, "\n").replaceAll("\n\uFEFF", "\n");
  let line = 0;
  for (const section of sectionsOf(clean)) {
    for (const text of splitJsonStream(section)) {
      yield { text, line };
      line += countLines(text, 0, text.length);
    }
  }
}

function* sectionsOf(text: string): Generator<string> {
  let start = 0;
  for (const { 0: separator, index } of text.matchAll(SEPARATOR)) {
    yield text.slice(start, index);
    start = index + separator.length;
  }
  yield text.slice(start);
}

/** JSON objects may follow each other with no separator. Each one is then read as the YAML that it also is. */
function* splitJsonStream(text: string): Generator<string> {
  let start = 0;
  let depth = 0;
  let inString = false;
  for (const { 0: token, index } of /^\s*\{/.test(text) ? text.matchAll(ESCAPE_QUOTE_OR_BRACE) : []) {
    if (token === '"') inString = !inString;
    if (inString) continue;
    if (token === "{") depth++;
    if (token[0] !== "}" || --depth > 0) continue;
    const end = index + token.length;
    if (text[end] !== "{" || !isJson(text.slice(start, end))) break;
    yield text.slice(start, end);
    start = end;
  }
  yield text.slice(start);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function countLines(text: string, start: number, end: number): number {
  let count = 0;
  const part = text.slice(start, end);
  for (let at = part.indexOf("\n"); at !== -1; at = part.indexOf("\n", at + 1)) count++;
  return count;
}
