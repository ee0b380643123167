import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { LIMITS, MIB } from "./limits.ts";
import { type ManifestSet, parseManifests, TOO_LARGE, unreadable } from "./parse.ts";

const EXTENSIONS = new Set([".yaml", ".yml", ".json"]);

/**
 * Reads the given files, whatever their names, and the .yaml, .yml and .json files under the given directories, in
 * name order. Links are followed, and what several paths lead to is read once. Bad input never throws: see `problems`.
 */
export async function readManifests(paths: readonly string[]): Promise<ManifestSet> {
  const sets: ManifestSet[] = [];
  const seen = new Set<string>();

  async function visit(path: string, wanted: boolean): Promise<void> {
    try {
      const stats = await stat(path);
      if (!wanted && !stats.isDirectory()) return;
      // A pipe, as from `<(helm template)`, has no real path.
      const identity = stats.isFIFO() ? path : await realpath(path);
      if (seen.has(identity)) return;
      seen.add(identity);
      if (stats.isDirectory()) {
        for (const name of (await readdir(path)).sort()) await visit(join(path, name), EXTENSIONS.has(extname(name)));
      } else if (stats.size > LIMITS.fileBytes) sets.push(unreadable(path, TOO_LARGE));
      else sets.push(await readManifestStream(createReadStream(path, { highWaterMark: MIB }), path));
    } catch (error) {
      const [code, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
      if (code === undefined) throw error;
      // A broken link may stand for a directory of manifests, unless it loops or is named as another type of file.
      const harmless = !wanted && (code === "ELOOP" || (code === "ENOENT" && extname(path) !== ""));
      if (!harmless) sets.push(unreadable(path, `cannot be read: ${reason}`));
    }
  }

  for (const path of paths) await visit(path, true);
  return {
    manifests: sets.flatMap((set) => set.manifests),
    local: sets.flatMap((set) => set.local),
    problems: sets.flatMap((set) => set.problems),
  };
}

/** Reads a stream such as `process.stdin` to its end, or to the size limit. */
export async function readManifestStream(
  stream: AsyncIterable<Uint8Array | string>,
  file = "stdin",
): Promise<ManifestSet> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) return unreadable(file, TOO_LARGE);
    chunks.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  }
  const bytes = Buffer.concat(chunks);
  return isUtf8(bytes) ? parseManifests(bytes.toString(), file) : unreadable(file, "is not UTF-8; save it as UTF-8");
}
