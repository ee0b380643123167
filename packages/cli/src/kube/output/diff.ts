import type { GraphTask, Outcome } from "@taskwright/core";
import { printWarning } from "../../output/diagnostics.ts";
import type { Printer } from "../../output/printer.ts";
import { stdout } from "../../output/stream.ts";
import { inPlanOrder } from "../../plan/order.ts";
import { planLines } from "../../plan/outcomes.ts";
import { problemPrinter } from "./problems.ts";

/** Prints the differences, unabridged, and nothing else: stdout stays empty when there are none. */
export function diffPrinter(): Printer {
  const printProblem = problemPrinter();
  const differences: Outcome[] = [];
  let tasks: readonly GraphTask[] = [];

  return (event) => {
    printProblem(event);
    if (event.type === "graph") tasks = event.tasks;
    else if (event.type === "summary") {
      const look = { style: stdout.style, verbose: true, hidesContexts: true };
      stdout.print(planLines(inPlanOrder(differences, tasks), look));
    } else if (event.type === "outcome") {
      if (["created", "updated", "deleted"].includes(event.status)) differences.push(event);
      else if (event.status === "skipped" || event.status === "blocked") printWarning(`${event.key}: ${event.reason}`);
    }
  };
}
