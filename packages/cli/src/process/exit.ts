import { printError } from "../output/diagnostics.ts";
import { stderr, stdout } from "../output/stream.ts";

/** The exit code of a failure. A command for which 1 means something else sets another. */
export const failure: { code: number } = { code: 1 };

/** Ends the process once its output is delivered, whatever handles an abandoned task has left open. */
export async function exit(): Promise<never> {
  await stdout.flush();
  if (stdout.failure) {
    printError(`the output could not be written: ${stdout.failure.message}`);
    process.exitCode = failure.code;
  }
  await stderr.flush();
  process.exit();
}
