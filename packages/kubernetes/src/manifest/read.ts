import { isUtf8 } from "node:buffer";
import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { LIMITS } from "./limits.ts";
import { type ManifestSet, parseInSteps, TOO_LARGE, unreadable } from "./parse.ts";

const EXTENSIONS = new Set([".yaml", ".yml", ".json"]);
/** Parsing gives way this often, so that a connection can be made meanwhile. */
const PAUSE_EVERY_MS = 2;

/** Told of each document as soon as it is parsed, valid or not. */
export type Peek = (document: unknown) => void;

/**
 * Reads the given files, whatever their names, and the .yaml, .yml and .json files under the given directories, in
 * name order. Links are followed, and what several paths lead to is read once. Bad input never throws: see `problems`.
 */
export async function readManifests(paths: readonly string[], peek?: Peek): Promise<ManifestSet> {
  const sets: ManifestSet[] = [];
  const seen = new Set<string>();

  // On small files, the asynchronous calls take several times as long as the parsing.
  async function visit(path: string, wanted: boolean): Promise<void> {
    try {
      const stats = statSync(path);
      if (!wanted && !stats.isDirectory()) return;
      // A pipe, as from `<(helm template)`, has no real path.
      const identity = stats.isFIFO() ? path : realpathSync.native(path);
      if (seen.has(identity)) return;
      seen.add(identity);
      if (stats.isDirectory()) {
        for (const name of readdirSync(path).sort()) await visit(join(path, name), EXTENSIONS.has(extname(name)));
      } else if (stats.size > LIMITS.fileBytes) sets.push(unreadable(path, TOO_LARGE));
      else if (stats.isFile()) sets.push(await parseBytes(readFileSync(path), path, peek));
      else sets.push(await readManifestStream(createReadStream(path), path, peek));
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
  peek?: Peek,
): Promise<ManifestSet> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) return unreadable(file, TOO_LARGE);
    chunks.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
  }
  return parseBytes(Buffer.concat(chunks), file, peek);
}

let pausedAt = 0;

async function parseBytes(bytes: Buffer, file: string, peek: Peek | undefined): Promise<ManifestSet> {
  if (!isUtf8(bytes)) return unreadable(file, "is not UTF-8; save it as UTF-8");
  const steps = parseInSteps(bytes.toString(), file);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    peek?.(step.value);
    if (performance.now() - pausedAt < PAUSE_EVERY_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
}
