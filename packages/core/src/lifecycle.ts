export const LIFECYCLES = [
  "Sync",
  "Ignore",
  "WarnIfInsufficientAccess",
  "ExistsAndValidates",
  "ExistsAndWarnIfChanges",
] as const;

/** How much a run may do about a task. */
export type Lifecycle = (typeof LIFECYCLES)[number];

/** A lifecycle, or the short name of `ExistsAndWarnIfChanges`. */
export type LifecycleName = Lifecycle | "WarnIfChanges";

export function parseLifecycle(name: string): Lifecycle {
  const lifecycle = name === "WarnIfChanges" ? "ExistsAndWarnIfChanges" : LIFECYCLES.find((known) => known === name);
  if (!lifecycle) throw new Error(`unknown lifecycle "${name}". Choose from ${LIFECYCLES.join(", ")}`);
  return lifecycle;
}

/** Whether a task may be created, updated and deleted. */
export function allowsWrites(lifecycle: Lifecycle): boolean {
  return lifecycle === "Sync" || lifecycle === "WarnIfInsufficientAccess";
}
