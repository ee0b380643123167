import { lstat, mkdir, open, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Turns the system error with this code into `undefined`. */
export function ignoring(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
    return undefined;
  };
}

/** Resolves the links in a path that need not exist. A broken link, as to an unmounted disk, is not a missing file. */
export async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(ignoring("ENOENT"));
  if (real !== undefined) return real;
  if ((await lstat(path).catch(ignoring("ENOENT")))?.isSymbolicLink()) throw new Error(`${path} is a broken link`);
  return join(await followLinks(dirname(path)), basename(path));
}

/** Makes a private directory and its missing parents, so that they survive a power cut. */
export async function makeDirectory(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true, mode: 0o700 });
  for (let made = path; first && made.length >= first.length; made = dirname(made)) await syncDirectory(dirname(made));
}

export async function syncDirectory(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

/** Writes a new private file through to the disk. */
export async function writeNew(path: string, contents: Buffer): Promise<void> {
  const handle = await open(path, "wx", 0o600);
  try {
    await handle.writeFile(contents);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
