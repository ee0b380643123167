import { chmodSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../errors.ts";
import { missingParents, type Root } from "../root/root.ts";

/** Holds the records and the lock of a root. */
export const STATE_DIRECTORY = "/var/lib/taskwright";

/** Lists the directories above it that had to be made, so that the last destroy can remove them. */
const PARENTS = "parents";

export function hasStateDirectory(root: Root): boolean {
  return root.locate(STATE_DIRECTORY).stats !== undefined;
}

/** Gives its path on this machine. */
export function makeStateDirectory(root: Root): string {
  const place = root.locate(STATE_DIRECTORY);
  if (place.stats) return place.hostPath;
  const parents = missingParents(place);
  mkdirSync(place.hostPath, { recursive: true, mode: 0o755 });
  for (const { hostPath } of parents) chmodSync(hostPath, 0o755);
  if (parents.length > 0) writeFileSync(join(place.hostPath, PARENTS), parents.map(({ path }) => `${path}\n`).join(""));
  return place.hostPath;
}

/** Removes it, unless it holds a record or a lock. */
export function removeStateDirectory(root: Root): void {
  const place = root.locate(STATE_DIRECTORY);
  try {
    const names = readdirSync(place.hostPath);
    if (names.some((name) => name !== PARENTS)) return;
    const list = join(place.hostPath, PARENTS);
    const made = names.length > 0 ? readFileSync(list, "utf8").split("\n") : [];
    rmSync(list, { force: true });
    rmdirSync(place.hostPath);
    for (let above = place.parent; above && made.includes(above.path); above = above.parent) rmdirSync(above.hostPath);
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTEMPTY", "EBUSY")) throw error;
  }
}
