import type { Outcome } from "@taskwright/core";
import { kubernetesEvent, type ObjectId, objectKey, parseObjectKey } from "@taskwright/kubernetes";
import type { Printer } from "../../output/printer.ts";
import { stdout } from "../../output/stream.ts";
import { verbOf } from "../../plan/outcomes.ts";
import { summaryLine } from "../../plan/summary.ts";
import type { Request } from "../request.ts";
import { printColumns } from "./columns.ts";
import type { ObjectStatus } from "./events.ts";
import { problemPrinter } from "./problems.ts";

/** Prints a row for each object once the run has ended. */
export function tablePrinter({ dryRun }: Request): Printer {
  const printProblem = problemPrinter();
  const outcomes: Outcome[] = [];
  const statuses = new Map<string, ObjectStatus>();
  const ending = { outcomes, dryRun, cancelled: false, hasErrors: false };

  function rowOf(outcome: Outcome): string[] {
    const { status = "", message = "" } = statuses.get(outcome.key) ?? {};
    const note = outcome.reason?.split("\n")[0] ?? message;
    return [...objectCells(parseObjectKey(outcome.key)), verbOf(outcome, dryRun), status, note];
  }

  return (event) => {
    printProblem(event);
    const own = kubernetesEvent(event);
    if (own?.type === "status") statuses.set(objectKey(own), own);
    else if (event.type === "outcome") outcomes.push(event);
    else if (event.type === "error") ending.hasErrors = true;
    else if (event.type === "cancelled") ending.cancelled = true;
    else if (event.type === "summary" && (outcomes.length > 0 || !ending.hasErrors)) {
      printColumns(["NAMESPACE", "RESOURCE", "ACTION", "STATUS", "MESSAGE"], outcomes.map(rowOf));
      stdout.print([...(outcomes.length > 0 ? [""] : []), summaryLine({ ...ending, summary: event }, stdout.style)]);
    }
  };
}

export function objectCells(id: ObjectId): [namespace: string, resource: string] {
  return [id.namespace, objectKey({ ...id, namespace: "" })];
}
