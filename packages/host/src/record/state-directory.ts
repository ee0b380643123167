import { chmodSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../errors.ts";
import { missingParents, type Place, type Root } from "../root/root.ts";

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
  const made = parents.map(({ path }) => path);
  try {
    if (made.length > 0) writeFileSync(join(place.hostPath, PARENTS), `${made.join("\n")}\n`);
  } catch (cause) {
    removeEmpty(place, made);
    throw new Error(`${place.hostPath}: ${(cause as Error).message}`, { cause });
  }
  return place.hostPath;
}

/** Removes it, unless it holds a record or a lock. */
export function removeStateDirectory(root: Root): void {
  const place = root.locate(STATE_DIRECTORY);
  try {
    const names = readdirSync(place.hostPath);
    if (names.some((name) => name !== PARENTS)) return;
    removeEmpty(place, names.length > 0 ? readFileSync(join(place.hostPath, PARENTS), "utf8").split("\n") : []);
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTEMPTY", "EBUSY")) throw error;
  }
}

function removeEmpty({ hostPath, parent }: Place, made: readonly string[]): void {
  rmSync(join(hostPath, PARENTS), { force: true });
  rmdirSync(hostPath);
  for (let above = parent; above && made.includes(above.path); above = above.parent) rmdirSync(above.hostPath);
}
