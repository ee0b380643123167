import { randomUUID } from "node:crypto";

/**
 * Sixteen digits where a value may start. It can also match inside a string, which only costs time. With the digits
 * first, the search can skip ahead.
 */
const MAYBE_LONG_INTEGER = /\d{16}(?<=(?:^|[:,[\s])-?\d{16})/;
/** A pattern for a whole string would overflow the stack on a long one. */
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?[1-9]\d{15,18}$/;

/** Holds an integer as Kubernetes does: exactly within 64 bits, as a float beyond. A number wherever one will do. */
export function fromInteger(integer: bigint): number | bigint {
  const number = Number(integer);
  return Number.isSafeInteger(number) || BigInt.asIntN(64, integer) !== integer ? number : integer;
}

/** `JSON.parse`, except that a 64-bit integer which a number cannot hold exactly becomes a bigint. */
export function parseJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!MAYBE_LONG_INTEGER.test(text)) return rounded;
  const mark = randomUUID();
  let inString = false;
  const marked = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') inString = !inString;
    const isLong = !inString && LONG_INTEGER.test(token) && typeof fromInteger(BigInt(token)) === "bigint";
    return isLong ? `"${mark}${token}"` : token;
  });
  if (marked.length === text.length) return rounded;
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** `JSON.stringify`, except that a bigint is written as an integer. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch {
    // Only a bigint is cured by this second try; any other error is thrown again.
    const mark = randomUUID();
    const marked = JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? `${mark}${item}` : item), indent);
    return marked.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}
