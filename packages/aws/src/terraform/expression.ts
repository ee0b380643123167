import { randomBytes } from "node:crypto";

// An expression travels through specs inside strings. No text of a user's can hold this mark by chance.
const MARK = randomBytes(8).toString("hex");
const EXPRESSION = new RegExp(`<${MARK} (.*?) ${MARK}>`, "s");
const ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

/** A string that stands for a piece of Terraform's language. It can be joined with other text, and nothing else. */
export function expression(source: string): string {
  return `<${MARK} ${source} ${MARK}>`;
}

/** Whether a value is a string that holds an expression, so that its text says nothing of the real value. */
export function hasExpression(value: unknown): boolean {
  return typeof value === "string" && value.includes(MARK);
}

/** A string in Terraform's language: its expressions are evaluated, and all else stays literal. */
export function quote(text: string): string {
  const parts = text.split(EXPRESSION);
  if (parts.some(hasExpression)) throw new Error("a reference was cut apart, and Terraform cannot express the pieces");
  if (parts.length === 3 && parts[0] === "" && parts[2] === "") return parts[1] as string;
  const last = parts.length - 1;
  return `"${parts.map((part, index) => (index % 2 === 1 ? `\${${part}}` : escapeText(part, index < last))).join("")}"`;
}

function escapeText(text: string, beforeExpression: boolean): string {
  return text.replace(/["\\\p{Cc}]|[$%]+\{?/gu, (found, at: number) => {
    if (!/^[$%]/.test(found)) return ESCAPES[found] ?? byNumber(found);
    if (found === "${" || found === "%{") return found[0] + found;
    // Doubling is the usual escape, but it is misread beside another such sign.
    const isRisky = found.endsWith("{") || (beforeExpression && at + found.length === text.length);
    return isRisky ? found.replace(/[$%]/g, byNumber) : found;
  });
}

function byNumber(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
