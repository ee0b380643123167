import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { isatty, ReadStream, WriteStream } from "node:tty";

export function isOnTerminal(): boolean {
  return [0, 1, 2].some(isatty);
}

/** Asks the person at the terminal, wherever stdin and stderr lead. Anything but a yes is a no. */
export async function ask(lines: readonly string[], question: string): Promise<boolean> {
  const input = isatty(0) && !process.stdin.readableEnded ? process.stdin : new ReadStream(openTerminal("r"));
  const output = isatty(2) ? process.stderr : new WriteStream(openTerminal("w"));
  output.write(`${lines.join("\n")}\n${question} [y/N] `);

  const answers = createInterface({ input, terminal: false });
  const { value: answer } = await answers[Symbol.asyncIterator]().next();
  answers.close();
  if (answer === undefined) output.write("\n");
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}

function openTerminal(mode: "r" | "w"): number {
  try {
    return openSync("/dev/tty", mode);
  } catch (cause) {
    throw new Error("cannot ask before deleting, since the terminal cannot be opened. --yes goes ahead", { cause });
  }
}
