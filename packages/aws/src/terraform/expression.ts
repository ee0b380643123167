import { randomUUID } from "node:crypto";

// An expression travels through specs inside strings. No text of a user's can hold this mark by chance.
const MARK = randomUUID();
const EXPRESSION = new RegExp(`<${MARK}:([0-9a-f]*)>`);
const ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

/** A string that stands for a piece of Terraform's language. It can be joined with other text, and nothing else. */
export function expression(source: string): string {
  return `<${MARK}:${Buffer.from(source).toString("hex")}>`;
}

/** Whether a value is a string that holds an expression, so that its text says nothing of the real value. */
export function hasExpression(value: unknown): boolean {
  return typeof value === "string" && value.includes(MARK);
}

/** A string in Terraform's language: its expressions are evaluated, and all else stays literal. */
export function quote(text: string): string {
  const parts = text.split(EXPRESSION).map((part, index) => {
    if (index % 2 === 1) return Buffer.from(part, "hex").toString();
    if (hasExpression(part)) throw new Error("a reference was cut apart, and Terraform cannot express the pieces");
    return part;
  });
  if (parts.length === 3 && parts[0] === "" && parts[2] === "") return parts[1] as string;
  const last = parts.length - 1;
  return `"${parts.map((part, index) => (index % 2 === 1 ? `\${${part}}` : escapeText(part, index < last))).join("")}"`;
}

function escapeText(text: string, beforeExpression: boolean): string {
  const escaped = text
    .replace(/["\\\p{Cc}]/gu, (char) => ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)
    // Doubling is the usual escape, but is misread after another such sign.
    .replace(/[$%]+\{?/g, (run) =>
      run.endsWith("{") ? (run.length === 2 ? run[0] + run : `${spelled(run.slice(0, -1))}{`) : run,
    );
  return beforeExpression
    ? escaped.replace(/[$%]+/g, (run, at) => (at + run.length === escaped.length ? spelled(run) : run))
    : escaped;
}

function spelled(signs: string): string {
  return signs.replaceAll("$", "\\u0024").replaceAll("%", "\\u0025");
}
