import { type GraphTask, type InspectOptions, inspect, type RunResult } from "@taskwright/core";
import { loadConfig } from "../config/load.ts";
import { printError, printWarning } from "../output/diagnostics.ts";
import { printRun } from "../output/printer.ts";
import { Progress } from "../output/progress.ts";
import { reserveStdout } from "../output/stream.ts";
import { describeWarning } from "../output/text.ts";
import { describeFailure } from "../plan/failures.ts";
import { interruptible } from "../process/interrupt.ts";

export interface Inspection {
  readonly name: string;
  readonly tasks: readonly GraphTask[];
  readonly result: RunResult;
}

/** Loads and inspects a config. If that fails it says why and gives nothing, so no script reads half an answer. */
export async function readConfig(given: string | undefined, options?: InspectOptions): Promise<Inspection | undefined> {
  reserveStdout();
  const { config } = await loadConfig(given);
  const progress = new Progress({ live: true });
  let tasks: readonly GraphTask[] = [];
  const result = await interruptible(
    (signal) =>
      printRun(inspect(config, { ...options, signal }), (event) => {
        progress.note(event);
        if (event.type === "graph") tasks = event.tasks;
        if (event.type === "warning") printWarning(describeWarning(event));
      }),
    { writes: false },
  );

  // A blocked task is no failure here: it needs something that has not been created yet.
  const failures = result.outcomes.filter(({ status }) => status === "failed").map(describeFailure);
  const problems = [...result.errors.map(({ message }) => message), ...failures];
  for (const problem of problems) printError(problem);
  if (problems.length === 0 && (result.ok || (result.summary.blocked > 0 && !result.cancelled))) {
    return { name: config.name, tasks, result };
  }
  process.exitCode = 1;
  return undefined;
}
