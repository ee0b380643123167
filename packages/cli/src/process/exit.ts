import { printError } from "../output/diagnostics.ts";
import { stderr, stdout } from "../output/stream.ts";

/** Ends the process once its output is delivered, whatever handles an abandoned task has left open. */
export async function exit(): Promise<never> {
  await stdout.flush();
  if (stdout.failure) {
    printError(`the output could not be written: ${stdout.failure.message}`);
    process.exitCode = 1;
  }
  await stderr.flush();
  process.exit();
}
