import { isatty } from "node:tty";

export const STDIN = "-";

/** The paths to read, with stdin in place of none. */
export function inputPaths(paths: readonly string[]): string[] {
  if (paths.length > 0) return [...new Set(paths)];
  if (isatty(0)) throw new Error("there are no manifests to read. Name files or directories, or pipe manifests in");
  return [STDIN];
}
