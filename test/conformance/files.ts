import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@taskwright/testing";
import { onTestFinished } from "vitest";

export async function scratch() {
  const { path, remove } = await scratchDirectory();
  onTestFinished(remove);
  return path;
}

/** Everything under a directory. The inode shows a file that was written again with the same contents. */
export function entriesIn(directory) {
  return (existsSync(directory) ? readdirSync(directory) : []).flatMap((name) => {
    const path = join(directory, name);
    const stats = lstatSync(path);
    const entry = { path, mode: stats.mode, inode: stats.ino };
    if (stats.isDirectory()) return [entry, ...entriesIn(path)];
    return { ...entry, text: stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, "utf8") };
  });
}

export const filesIn = (directory) => entriesIn(directory).filter((entry) => "text" in entry);

export const linesOf = (path) => (existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : []);
