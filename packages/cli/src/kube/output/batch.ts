import type { Printer } from "../../output/printer.ts";

const HOLD_MS = 25;

/** Sends the lines of outcomes that come close together in one write. A write for each would wake the reader for each. */
export function batched(print: Printer): Printer {
  let held: NodeJS.Timeout | undefined;
  let isCancelled = false;
  function release(): void {
    if (held) process.stdout.uncork();
    clearTimeout(held);
    held = undefined;
  }

  return (event) => {
    // After a cancellation the process may be ended at any moment.
    isCancelled ||= event.type === "cancelled";
    // What goes to stderr must not overtake them.
    if (isCancelled || ["warning", "error", "wait", "summary"].includes(event.type)) release();
    else if (event.type === "outcome" && !held && !process.stdout.isTTY) {
      process.stdout.cork();
      held = setTimeout(release, HOLD_MS);
    }
    print(event);
  };
}
