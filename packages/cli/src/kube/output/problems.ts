import type { RunEvent } from "@taskwright/core";
import { printError, printWarning } from "../../output/diagnostics.ts";
import type { Printer } from "../../output/printer.ts";
import { Progress } from "../../output/progress.ts";
import { describeWarning } from "../../output/text.ts";
import { describeFailure } from "../../plan/failures.ts";

/** Says on stderr what is slow and what goes wrong, for a printer that keeps stdout to its own format. */
export function problemPrinter(): Printer {
  const progress = new Progress();
  return (event: RunEvent) => {
    progress.note(event);
    if (event.type === "warning") printWarning(describeWarning(event));
    else if (event.type === "error") printError(event.message);
    else if (event.type === "outcome" && event.status === "failed") printError(describeFailure(event));
  };
}
