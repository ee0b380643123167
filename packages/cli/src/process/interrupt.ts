import { DEBUG, printError, printNote, printStack } from "../output/diagnostics.ts";
import { thrownAt } from "../output/places.ts";
import { failure } from "./exit.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A wrapper such as `npm run` passes on the Ctrl-C that the terminal has already sent us. */
const ECHO_MS = 50;

/**
 * Runs work that must not be cut off midway. The first Ctrl-C, or an error that nothing catches, aborts its signal.
 * A second Ctrl-C ends the process.
 */
export async function interruptible<Value>(
  work: (signal: AbortSignal) => Promise<Value>,
  { writes = true } = {},
): Promise<Value> {
  const controller = new AbortController();
  let firstAt: number | undefined;

  const onSignal = (name: NodeJS.Signals): void => {
    if (firstAt === undefined) {
      printNote(writes ? "Stopping: running writes will finish. Press Ctrl-C again to quit at once." : "Stopping.", {
        afterKey: name === "SIGINT",
      });
      firstAt = performance.now();
      controller.abort();
    } else if (name !== "SIGHUP" && performance.now() - firstAt > ECHO_MS) {
      if (writes) printError("quit with writes under way. Run again to finish them");
      process.exit(failure.code);
    }
  };
  const onStrayError = (error: unknown): void => {
    if (controller.signal.aborted) return;
    // The engine has not seen this error, so its message may hold a secret.
    const place = thrownAt(error);
    printError(`${place ? `${place}: ` : ""}nothing caught an error; is an await missing? ${DEBUG}=1 shows it`);
    printStack(error);
    controller.abort();
  };

  for (const name of SIGNALS) process.on(name, onSignal);
  // This one stays, since an abandoned task can still throw while the output drains.
  process.on("uncaughtException", onStrayError);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
}
