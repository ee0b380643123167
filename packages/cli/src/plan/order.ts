import type { GraphTask, Outcome, Subject } from "@taskwright/core";

/** An order that timing cannot change: by context, tasks as the graph has them, and then other deletions by key. */
export function inPlanOrder(outcomes: readonly Outcome[], tasks: readonly GraphTask[]): Outcome[] {
  const id = ({ context, key }: Subject): string => `${context}:${key}`;
  const contexts = [
    ...new Set([...tasks.map(({ context }) => context), ...outcomes.map(({ context }) => context).sort()]),
  ];
  const positions = new Map(tasks.map((task, index) => [id(task), index]));
  return outcomes
    .map((outcome) => ({
      outcome,
      context: contexts.indexOf(outcome.context),
      position: positions.get(id(outcome)) ?? tasks.length,
      name: `${outcome.key}\0${outcome.part ?? ""}`,
    }))
    .sort(
      (a, b) => a.context - b.context || a.position - b.position || (a.name < b.name ? -1 : Number(a.name > b.name)),
    )
    .map(({ outcome }) => outcome);
}
