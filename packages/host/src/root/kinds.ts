import type { Stats } from "node:fs";

/** The task types whose name is a path. */
export type PathType = "File" | "Directory" | "Symlink";

export function isPathType(type: string): type is PathType {
  return type === "File" || type === "Directory" || type === "Symlink";
}

export function typeOf(stats: Stats): PathType | undefined {
  if (stats.isSymbolicLink()) return "Symlink";
  return stats.isFile() ? "File" : stats.isDirectory() ? "Directory" : undefined;
}

export function describeKind(stats: Stats): string {
  return `a ${typeOf(stats)?.toLowerCase() ?? "device, pipe or socket"}`;
}
