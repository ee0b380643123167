import { fromInteger } from "../json.ts";

// kubectl reads neither YAML 1.1 nor 1.2: it has the booleans of 1.1, Go's integer literals, and no dates or base 60.

export type Scalar = string | number | bigint | boolean | null;

const spellings = (value: Scalar, words: string) => words.split(" ").map((word) => [word, value] as const);
const WORDS = new Map<string, Scalar>([
  ...spellings(true, "y Y yes Yes YES true True TRUE on On ON"),
  ...spellings(false, "n N no No NO false False FALSE off Off OFF"),
  ...spellings(null, " ~ null Null NULL"),
  ...spellings(Number.NaN, ".nan .NaN .NAN"),
  ...spellings(Number.POSITIVE_INFINITY, ".inf .Inf .INF +.inf +.Inf +.INF"),
  ...spellings(Number.NEGATIVE_INFINITY, "-.inf -.Inf -.INF"),
]);
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d{0,19})$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const MISPLACED_UNDERSCORE = /(?<!\d)_|_(?!\d)/;

/** The value of an unquoted scalar. Every integer is a bigint here, to tell it from a float. */
export function resolvePlain(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  const first = text.charAt(0);
  if (first > "9" || first < "+" || (first === "." && MISPLACED_UNDERSCORE.test(text))) return text;
  const digits = text.replaceAll("_", "");
  return integerOf(digits) ?? (FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text);
}

function integerOf(digits: string): bigint | undefined {
  const [, sign, literal] = INTEGER.exec(digits.replace(/^0b([-+])(?=[01]+$)/, "$10b")) ?? [];
  if (literal === undefined) return undefined;
  const size = BigInt(literal.replace(/^0(?=\d)/, "0o"));
  const integer = sign === "-" ? -size : size;
  return BigInt.asIntN(64, integer) === integer || (sign === "" && size < 2n ** 64n) ? integer : undefined;
}

/** The value of a scalar tagged `!!type`; undefined if it is not of that type. Unknown tags leave a string. */
export function resolveTagged(text: string, type: string): Scalar | undefined {
  const value = resolvePlain(text);
  switch (type) {
    case "null":
      return value === null ? value : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "int":
      return typeof value === "bigint" ? value : undefined;
    case "float":
      return typeof value === "number" || typeof value === "bigint" ? Number(value) : undefined;
    case "binary": {
      const bytes = Buffer.from(text, "base64");
      return bytes.toString("base64") === text.replaceAll("\n", "") ? bytes.toString() : undefined;
    }
    default:
      return text;
  }
}

/** What is left of a scalar after its trip through JSON, where a whole float turns into an integer. */
export function toValue(scalar: Scalar): Scalar {
  if (typeof scalar === "bigint") return fromInteger(scalar);
  const isWhole = typeof scalar === "number" && Number.isInteger(scalar) && Math.abs(scalar) < 1e21;
  return isWhole ? fromInteger(BigInt(String(scalar))) : scalar;
}

/** Keys are typed first and then written as text, so `on` becomes "true" and `010` becomes "8". */
export function toKey(scalar: NonNullable<Scalar>): string {
  return typeof scalar === "number" ? formatFloat32(Math.fround(scalar)) : String(scalar);
}

/** Go's shortest `%g` of a 32-bit float. */
function formatFloat32(float: number): string {
  if (Number.isNaN(float)) return ".nan";
  if (!Number.isFinite(float)) return float > 0 ? ".inf" : "-.inf";
  if (Object.is(float, -0)) return "-0";
  let decimals = 0;
  while (Math.fround(Number(float.toExponential(decimals))) !== float) decimals++;
  const shortest = float.toExponential(decimals);
  const exponent = Number(shortest.split("e")[1]);
  return exponent < -4 || exponent >= 6 ? shortest.replace(/(?<=e[-+])\d$/, "0$&") : String(Number(shortest));
}
