import { z } from "@taskwright/core";

/** Permission bits: a number such as `0o644`, or octal text such as `"0644"`. */
export const mode: z.ZodType<number, number | string> = z.union([z.number(), z.string()]).transform((given, check) => {
  const refuse = (message: string): never => {
    check.issues.push({ code: "custom", message, input: given });
    return z.NEVER;
  };
  if (typeof given === "string") {
    const digits = /^(?:0o?)?([0-7]{3,4})$/.exec(given)?.[1];
    return digits ? Number.parseInt(digits, 8) : refuse(`"${given}" is not an octal mode such as "0644"`);
  }
  if (lacksOctalPrefix(given)) {
    const meant = given > 0o7777 ? "" : `. If you do mean ${formatMode(given)}, write it in quotes`;
    return refuse(`${given} is a decimal number. Write 0o${given}${meant}`);
  }
  return Number.isInteger(given) && given >= 0 && given <= 0o7777 ? given : refuse(`${given} is not from 0 to 0o7777`);
});

export function formatMode(bits: number): string {
  return (bits & 0o7777).toString(8).padStart(4, "0");
}

/** Whether a number reads as a usual mode in decimal, and stands for one that nobody wants. */
function lacksOctalPrefix(given: number): boolean {
  if (!/^[0-7]{3,4}$/.test(String(given))) return false;
  // Above 0o777 are the sticky and set-ID bits, which go with things that their owner can read and run.
  return given > 0o777 ? given > 0o7777 || (given & 0o500) !== 0o500 : [400, 440, 444, 500].includes(given);
}
