import type { Stats } from "node:fs";

/** The task types whose name is a path. */
export type PathType = "File" | "Directory";

export function isPathType(type: string): type is PathType {
  return type === "File" || type === "Directory";
}

export function typeOf(stats: Stats): PathType | undefined {
  return stats.isFile() ? "File" : stats.isDirectory() ? "Directory" : undefined;
}

export function describeKind(stats: Stats): string {
  return `a ${typeOf(stats)?.toLowerCase() ?? "device, pipe or socket"}`;
}
