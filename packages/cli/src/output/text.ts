import type { GraphTask, Outcome, Summary, Warning } from "@taskwright/core";
import { describeFailure, failureLines } from "../plan/failures.ts";
import type { Look } from "../plan/look.ts";
import { inPlanOrder } from "../plan/order.ts";
import { isWorthShowing, liveLines, planLines } from "../plan/outcomes.ts";
import { summaryLine } from "../plan/summary.ts";
import { printError, printWarning } from "./diagnostics.ts";
import type { Printer } from "./printer.ts";
import { Progress } from "./progress.ts";
import { reserveStdout, stderr, stdout, streamsAreJoined } from "./stream.ts";

const MOST_ERRORS = 20;

export interface TextOptions {
  /** Lists every task, and abbreviates nothing. */
  readonly verbose?: boolean | undefined;
  /** Tells a person at a terminal how to carry out a dry run's plan. */
  readonly nextStep?: string;
  readonly hidesContexts?: boolean;
}

/** Prints a dry run as a plan once it is complete, and a live run as it goes. */
export function textPrinter({ verbose = false, nextStep, hidesContexts }: TextOptions = {}): Printer {
  reserveStdout();
  const look: Look = { style: stdout.style, verbose, hidesContexts };
  const progress = new Progress({ live: true });
  const outcomes: Outcome[] = [];
  const warnings: string[] = [];
  const errors: string[] = [];
  let graph: { readonly dryRun: boolean; readonly tasks: readonly GraphTask[] } | undefined;
  let contextWidth = 0;
  let cancelled = false;
  let needsGap = false;

  function printSection(lines: readonly string[]): void {
    if (lines.length > 0) stdout.print(needsGap ? ["", ...lines] : lines);
    needsGap ||= lines.length > 0;
  }

  function finish(summary: Summary): void {
    const ordered = inPlanOrder(outcomes, graph?.tasks ?? []);
    const dryRun = graph?.dryRun ?? false;
    if (dryRun) printSection(planLines(ordered, look));
    printSection(failureLines(ordered, look));

    // Whoever sends the results elsewhere still has to learn why the command failed.
    const failures = streamsAreJoined() ? [] : ordered.filter(({ status }) => status === "failed").map(describeFailure);
    const problems = [...errors, ...failures];
    const shown = verbose ? problems : problems.slice(0, MOST_ERRORS);
    if (needsGap && warnings.length + shown.length > 0 && streamsAreJoined()) stderr.print([""]);
    for (const warning of warnings.sort()) printWarning(warning);
    for (const problem of shown) printError(problem);
    if (shown.length < problems.length) printError(`and ${problems.length - shown.length} more; --verbose lists them`);

    // A run that was refused has no results.
    if (errors.length > 0 && outcomes.length === 0) return;
    const ending = { summary, outcomes, dryRun, cancelled, hasErrors: errors.length > 0 };
    printSection([summaryLine(ending, look.style)]);
    const isReady = dryRun && !cancelled && errors.length + summary.failed + summary.blocked === 0;
    if (isReady && nextStep && stdout.isTerminal && summary.created + summary.updated + summary.deleted > 0) {
      stderr.print([stderr.style.dim(nextStep)]);
    }
  }

  return (event) => {
    progress.note(event);
    switch (event.type) {
      case "graph":
        graph = event;
        contextWidth = event.tasks.reduce((width, { context }) => Math.max(width, context.length), 0);
        break;
      case "outcome":
        outcomes.push(event);
        if (graph?.dryRun || !isWorthShowing(event, look)) break;
        stdout.print(liveLines(event, contextWidth, look));
        needsGap = true;
        break;
      case "warning":
        if (graph?.dryRun) warnings.push(describeWarning(event));
        else printWarning(describeWarning(event));
        break;
      case "error":
        errors.push(event.message);
        break;
      case "cancelled":
        cancelled = true;
        break;
      case "summary":
        finish(event);
    }
  };
}

export function describeWarning({ context, key, message }: Warning): string {
  return [key ?? context, message].filter(Boolean).join(": ");
}
