import type { Run, RunEvent, RunResult } from "@taskwright/core";
import { printStack } from "./diagnostics.ts";

/** Takes a run's events in order. The last is the summary. */
export type Printer = (event: RunEvent) => void;

/** Prints a run as it goes. A fault in the printer is thrown only after the run has ended. */
export async function printRun(run: Run, print: Printer): Promise<RunResult> {
  const faults: unknown[] = [];
  for await (const event of run) {
    try {
      print(event);
    } catch (fault) {
      faults.push(fault);
    }
  }
  const result = await run;
  for (const error of result.errors) printStack(error);
  for (const { status, error } of result.outcomes) if (status === "failed") printStack(error);
  if (faults.length > 0) throw faults[0];
  return result;
}
