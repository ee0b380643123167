import type { Lifecycle } from "../lifecycle.ts";
import type { Task } from "../task.ts";
import type { StalePart } from "../task-definition.ts";
import type { Session } from "./session.ts";
import type { ResolvedSpec } from "./spec.ts";

/** A task in the checked graph. */
export interface Node {
  readonly session: Session;
  readonly task: Task;
  /** Its spec before any output is known. */
  readonly spec: ResolvedSpec;
  readonly lifecycle: Lifecycle;
  /** Why the run does not work on it, if it does not. */
  readonly leftOutBy: string | undefined;
  readonly mayReplace: boolean;
  /** Everything that it waits for. */
  readonly needs: Node[];
  /** Those whose failure blocks it. */
  readonly requires: Node[];
  /** Those whose outputs it uses. */
  readonly uses: Node[];
  /** It is left out, but the run needs its outputs. */
  read: boolean;

  /** Values, secrets and `UNKNOWN`, once it has ended. */
  outputs?: Readonly<Record<string, unknown>> | undefined;
  /** The failure that blocks its dependents: its own, or the one that blocked it. */
  failure?: Node | undefined;
  staleParts?: readonly StalePart[] | undefined;
}

/** Names a task in a message. */
export function describe(task: Task): string {
  return task.options.source ? `${task.key} (${task.options.source})` : task.key;
}

/** The nodes that a task, a source or a key means from within a context. Its own come first. */
export function nodesFor(from: Session, wanted: object | string): Node[] {
  const inside = (session: Session): Node[] => {
    if (typeof wanted !== "string") return session.nodesOf.get((wanted as Task | undefined)?.original ?? wanted) ?? [];
    const prefix = `${session.name}:`;
    const node = session.nodes.get(wanted.startsWith(prefix) ? wanted.slice(prefix.length) : wanted);
    return node ? [node] : [];
  };
  const own = inside(from);
  return own.length > 0 ? own : from.run.sessions.flatMap(inside);
}
