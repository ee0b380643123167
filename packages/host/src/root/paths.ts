import { dirname, join, resolve } from "node:path/posix";

/** The one spelling of a managed path. As in a chroot, `..` stops at the root. */
export function normalizePath(name: string): string {
  if (!name.startsWith("/")) throw new Error('a path must start with "/", which stands for the root');
  if (name.includes("\0")) throw new Error("a path cannot hold a NUL character");
  return resolve(name);
}

/** Programs that are not confined to the root would follow a link that climbs above it. */
export function checkLinkTarget(path: string, target: string): void {
  if (!target.startsWith("/") && join(".", dirname(path), target, "/").startsWith("../")) {
    throw new Error(`the link from ${path} to ${target} would lead out of the root`);
  }
}

/** The directories above a path, nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let parent = dirname(path); parent !== "/"; parent = dirname(parent)) ancestors.push(parent);
  return ancestors;
}
