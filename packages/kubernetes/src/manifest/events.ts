import { type Event, parseEvents, YAMLException } from "js-yaml";
import { LIMITS, MIB } from "./limits.ts";
import { YamlError } from "./problem.ts";
import type { Piece } from "./split.ts";

/** Each repair parses the document again. This caps the characters parsed again for one document. */
const REPAIR_EFFORT = 64 * MIB;

/** Parses a document into events, which point into the returned text. It has the same lines as the given one. */
export function readEvents({ text, line }: Piece): { text: string; events: Event[] } {
  if (text.length > LIMITS.documentLength) {
    throw new YamlError(`the document is over the limit of ${LIMITS.documentLength / MIB} MiB; split it`, line + 1);
  }
  for (let effort = 0; ; effort += text.length) {
    try {
      return { text, events: parseEvents(text, { maxDepth: LIMITS.depth }) };
    } catch (error) {
      if (!(error instanceof YAMLException && error.mark)) throw error;
      const repaired = effort < REPAIR_EFFORT ? repair(text, error.reason, error.mark.position) : undefined;
      if (repaired === undefined) throw new YamlError(explain(error.reason), line + error.mark.line);
      text = repaired;
    }
  }
}

/** Rewrites what kubectl accepts and the YAML specification does not, keeping its meaning. */
function repair(text: string, reason: string, at: number): string | undefined {
  const splice = (start: number, end: number, insert: string) => text.slice(0, start) + insert + text.slice(end);
  if (reason === "deficient indentation" && at < text.length) {
    // Inside brackets or quotes, where leading space means nothing. Mostly a closing bracket right below its key.
    const start = text.lastIndexOf("\n", at) + 1;
    const previous = text.slice(text.lastIndexOf("\n", start - 2) + 1, start);
    return splice(start, start, " ".repeat(Math.max(at - start, previous.search(/[^ -]/), 2)));
  }
  if (reason === "unknown escape sequence" && text[at] === "'") return splice(at - 1, at, "");
  if (text[at] === "#" && /["'\]}|>]/.test(text.charAt(at - 1))) return splice(at, at, " ");
  return undefined;
}

function explain(reason: string): string {
  if (reason.startsWith("nesting exceeded")) return `nested deeper than the limit of ${LIMITS.depth} levels`;
  if (reason === "deficient indentation") return "a bracket or quote is left open, or its lines need more indentation";
  // These reasons would quote the source.
  if (/\btag (name|handle)/.test(reason)) return 'a tag is malformed; quote a value that starts with "!"';
  return reason;
}
