import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import type { Environment } from "@taskwright/testing";
import { printError } from "../output/diagnostics.ts";
import { stderr } from "../output/stream.ts";

/** An exit code, or the signal that ended the command. */
export type Ending = number | NodeJS.Signals;

const PASSED_ON = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;

/** Runs a command on this process's own input and output, and stays until it has ended. */
export async function runAttached([program = "", ...args]: readonly string[], env: Environment): Promise<Ending> {
  const child = spawn(program, args, { env, stdio: "inherit" });
  const onTerminal = [0, 1, 2].some(isatty);
  const passOn = (signal: NodeJS.Signals): void => {
    // A terminal sends its keys to the command too, and many take a second Ctrl-C for "quit at once".
    if (!onTerminal || signal === "SIGTERM" || signal === "SIGHUP") child.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  try {
    const [code, signal] = await once(child, "exit");
    return signal ?? code;
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    printError(`cannot run ${program}: ${missing ? "there is no such program" : (error as Error).message}`);
    return missing ? 127 : 126;
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}

/** Ends as the command did. A calling script stops at Ctrl-C only if this process dies of the signal too. */
export async function endAs(ending: Ending): Promise<void> {
  process.exitCode = typeof ending === "number" ? ending : 128 + constants.signals[ending];
  if (ending !== "SIGINT" && ending !== "SIGTERM" && ending !== "SIGHUP") return;
  await stderr.flush();
  process.kill(process.pid, ending);
}
