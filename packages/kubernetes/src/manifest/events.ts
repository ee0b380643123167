import { type Event, parseEvents, YAMLException } from "js-yaml";
import { LIMITS, MIB } from "./limits.ts";
import { YamlError } from "./problem.ts";
import type { Piece } from "./split.ts";

/** Each repair parses the document again. This caps the characters parsed again for one document. */
const REPAIR_EFFORT = 64 * MIB;
const MARK = /[\n,[{]/g;
const UNDER_INDENTED = "deficient indentation";

/** Parses a document into events, which point into the returned text. It has the same lines as the given one. */
export function readEvents({ text, line }: Piece): { text: string; events: Event[] } {
  if (text.length > LIMITS.documentLength) {
    throw new YamlError(`the document is over the limit of ${LIMITS.documentLength / MIB} MiB; split it`, line + 1);
  }
  if (text.length > LIMITS.documentMarks && !text.matchAll(MARK).drop(LIMITS.documentMarks).next().done) {
    const limit = `${LIMITS.documentMarks} lines, commas and brackets`;
    throw new YamlError(`the document is over the limit of ${limit}; split it`, line + 1);
  }
  let firstSuspect: number | undefined;
  for (let effort = 0; ; effort += text.length) {
    try {
      return { text, events: parseEvents(text, { maxDepth: LIMITS.depth }) };
    } catch (error) {
      if (!(error instanceof YAMLException && error.mark)) throw error;
      const { reason, mark } = error;
      const repaired = effort < REPAIR_EFFORT ? repair(text, reason, mark.position) : undefined;
      const errorLine = line + mark.line;
      if (reason === UNDER_INDENTED) firstSuspect ??= errorLine - 1;
      if (repaired === undefined) {
        // An open quote or bracket is noticed only where the text stops making sense, which can be far below.
        const suspect = firstSuspect === undefined ? "" : ` (is something left open around line ${firstSuspect}?)`;
        throw new YamlError(explain(reason, text, mark.position) + suspect, errorLine);
      }
      text = repaired;
    }
  }
}

/** Rewrites what kubectl accepts and the YAML specification does not, keeping its meaning. */
function repair(text: string, reason: string, at: number): string | undefined {
  const splice = (start: number, end: number, insert: string) => text.slice(0, start) + insert + text.slice(end);
  if (reason === UNDER_INDENTED && at < text.length) {
    // Inside brackets or quotes, where leading space means nothing. Mostly a closing bracket right below its key.
    const start = text.lastIndexOf("\n", at) + 1;
    const previous = text.slice(text.lastIndexOf("\n", start - 2) + 1, start);
    return splice(start, start, " ".repeat(Math.max(at - start, previous.search(/[^ -]/), 2)));
  }
  if (reason === "unknown escape sequence" && text[at] === "'") return splice(at - 1, at, "");
  if (text[at] === "#" && /["'\]}|>]/.test(text.charAt(at - 1))) return splice(at, at, " ");
  return undefined;
}

function explain(reason: string, text: string, at: number): string {
  if (reason.startsWith("nesting exceeded")) return `nested deeper than the limit of ${LIMITS.depth} levels`;
  if (reason === UNDER_INDENTED) return "a bracket or quote is left open, or its lines need more indentation";
  // These reasons would quote the source.
  if (/\btag (name|handle)/.test(reason)) return 'a tag is malformed; quote a value that starts with "!"';
  const before = text
    .slice(0, at + 3)
    .split("\n")
    .slice(-2)
    .join("\n");
  const after = text.slice(at + 3).split("\n", 1)[0];
  if (/^```/m.test(before)) return "this is a Markdown code fence; remove it";
  if (/^\u00a0|[:-]\u00a0/m.test(before + after)) return "a no-break space here or just above; use a plain space";
  if (/^\s*\/\//m.test(before) || /^\s*\/\//.test(text)) return `${reason}; "//" does not start a comment`;
  if (reason === "bad indentation of a mapping entry") return "bad indentation, or a value that needs quotes";
  return reason;
}
