import { InvalidArgumentError } from "commander";

const UNITS: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: 1e3,
  m: 6e4,
  h: 36e5,
};
const NUMBER = String.raw`(\d+(?:\.\d*)?|\.\d+)`;
const TERM = new RegExp(`${NUMBER}(ns|[uµμ]s|ms|s|m|h)`, "gy");

/** Reads a duration as Go writes it, such as `90s` or `1h30m`, into milliseconds. Only `0` needs no unit. */
export function parseDuration(text: string): number {
  if (text === "0") return 0;
  if (new RegExp(`^${NUMBER}$`).test(text)) {
    throw new InvalidArgumentError(`A bare number could mean seconds or minutes. Add a unit: ${text}s or ${text}m.`);
  }
  const terms = [...text.matchAll(TERM)];
  if (text === "" || terms.map(([term]) => term).join("") !== text) {
    throw new InvalidArgumentError("Write a duration such as 90s or 1h30m. The units are ms, s, m and h.");
  }
  return terms.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNITS[unit] as number), 0);
}
