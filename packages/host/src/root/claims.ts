import type { Task } from "@taskwright/core";
import { isPathType, type PathType } from "./kinds.ts";
import { normalizePath } from "./paths.ts";

/** A path that a task manages, and what it puts there. */
export interface Claim {
  readonly type: PathType;
  readonly path: string;
}

type Claims = (task: Task) => readonly Claim[];

/**
 * Spread into the definition of a type whose tasks write files under other names than their own. Those files are then
 * never taken for dropped, and no other task may manage them. It sees the spec as written, and skips what is not a path.
 */
export function writesFiles(pathsOf: (task: Task) => readonly unknown[]): { claims: Claims } {
  const isPath = (path: unknown): path is string => typeof path === "string" && path.startsWith("/");
  return {
    claims: (task) =>
      pathsOf(task)
        .filter(isPath)
        .map((path) => ({ type: "File", path: normalizePath(path) })),
  };
}

export function claimsOf(task: Task): readonly Claim[] {
  const { type, name, definition } = task;
  return isPathType(type) ? [{ type, path: name }] : ((definition as { claims?: Claims }).claims?.(task) ?? []);
}
