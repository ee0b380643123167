import type { Target } from "../target.ts";
import type { AnyDefinition, Renderer } from "../task-definition.ts";
import type { Node } from "./node.ts";

type AnyRenderer = Renderer<unknown, Record<string, unknown>, Record<string, unknown>>;

export function namedRenderer({ render }: AnyDefinition, { name }: Target): AnyRenderer | undefined {
  return typeof render === "object" && Object.hasOwn(render, name) ? render[name] : undefined;
}

/** The renderer named for the target wins over the generic one. */
export function rendererFor(definition: AnyDefinition, target: Target): AnyRenderer | undefined {
  const { render } = definition;
  return namedRenderer(definition, target) ?? (typeof render === "function" ? render : render?.default);
}

/** Fails a live run before its first write. A dry run records any task, and warns that the apply would fail. */
export function checkRenderer({ session, task }: Node): void {
  const target = session.setup.dryRun ? session.declared.definition.targets[0] : session.target;
  if (rendererFor(task.definition, target)) return;
  const message = `${task.type} has no renderer for the ${target.name} target`;
  if (!session.setup.dryRun) throw new Error(message);
  session.setup.warn(`${message}, so an apply would fail`);
}
