import type { GraphTask, Outcome, Subject } from "@taskwright/core";

/** An order that timing cannot change: by context, tasks as the graph has them, and then other deletions by key. */
export function inPlanOrder(outcomes: readonly Outcome[], tasks: readonly GraphTask[]): Outcome[] {
  const id = ({ context, key }: Subject): string => idOf({ context, key });
  const contexts = [
    ...new Set([...tasks.map(({ context }) => context), ...outcomes.map(({ context }) => context).sort()]),
  ];
  const positions = new Map(tasks.map((task, index) => [id(task), index]));
  const positionOf = (outcome: Outcome): number => {
    const position = positions.get(id(outcome));
    if (position === undefined) return tasks.length;
    // A declared task is deleted only by a destroy, which goes from the last to the first.
    return outcome.action === "delete" && outcome.part === undefined
      ? tasks.length + tasks.length - position
      : position;
  };
  return outcomes
    .map((outcome) => ({
      outcome,
      context: contexts.indexOf(outcome.context),
      position: positionOf(outcome),
      name: `${outcome.key}\0${outcome.part ?? ""}`,
    }))
    .sort(
      (a, b) => a.context - b.context || a.position - b.position || (a.name < b.name ? -1 : Number(a.name > b.name)),
    )
    .map(({ outcome }) => outcome);
}

/** Tells one task, part or run-wide step from another. */
export function idOf({ context, key = "", part = "" }: Pick<Subject, "context"> & Partial<Subject>): string {
  return `${context}\0${key}\0${part}`;
}
