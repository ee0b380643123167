import type { GraphTask, Outcome, RunEvent } from "@taskwright/core";
import { withPlaces } from "../output/places.ts";
import type { Printer } from "../output/printer.ts";
import { describeWarning } from "../output/text.ts";
import { inPlanOrder } from "../plan/order.ts";
import type { Ending } from "../plan/summary.ts";

/** A whole run, for the outputs that are written once it has ended. */
export interface RunRecord extends Ending {
  readonly tasks: readonly GraphTask[];
  readonly target: string | undefined;
  readonly warnings: readonly string[];
  readonly errors: readonly string[];
}

/** What the command knows about a run and its events do not. The config's name is known once it has loaded. */
export interface Heading {
  readonly operation: "run" | "destroy";
  readonly dryRun: boolean;
  readonly verbose: boolean;
  name?: string;
}

/** Gathers a run's events, and hands them over at the summary. */
export function recorder(heading: Heading, done: (record: RunRecord) => void): Printer {
  const outcomes: Outcome[] = [];
  const warnings: string[] = [];
  const errors: string[] = [];
  let graph: Extract<RunEvent, { type: "graph" }> | undefined;
  let cancelled = false;

  return (event) => {
    if (event.type === "graph") graph = event;
    else if (event.type === "outcome") outcomes.push(event);
    else if (event.type === "warning") warnings.push(withPlaces(describeWarning(event)));
    else if (event.type === "error") errors.push(withPlaces(event.message));
    else if (event.type === "cancelled") cancelled = true;
    else if (event.type === "summary") {
      const { tasks = [], dryRun = heading.dryRun, target } = graph ?? {};
      const ending = {
        summary: event,
        outcomes: inPlanOrder(outcomes, tasks),
        dryRun,
        cancelled,
        hasErrors: errors.length > 0,
      };
      done({ ...ending, tasks, target, warnings: warnings.sort(), errors });
    }
  };
}
