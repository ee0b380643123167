import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { type Environment, runProcess } from "./process.ts";

/** Programs that work together, and the conda-forge packages that hold them. */
export interface Toolset<Name extends string> {
  /** The others are looked for beside the first one before `PATH`, so that their versions match. */
  readonly programs: readonly [Name, ...Name[]];
  readonly packages: readonly string[];
  /** What else the packages install, as paths from their prefix. Programs on `PATH` without these are passed over. */
  readonly files?: readonly string[];
}

export interface FindOptions {
  /** Gives `PATH` and `XDG_CACHE_HOME`, and is the installer's environment. Default: this process's. */
  readonly env?: Environment;
  /** Told of each slow step, in a line fit to show. */
  readonly onProgress?: (message: string) => void;
}

/** Programs are not on `PATH`, and there is no micromamba or conda to install them with. */
export class MissingPrograms extends Error {
  override readonly name = "MissingPrograms";
  readonly programs: readonly string[];

  constructor(programs: readonly string[], packages: readonly string[]) {
    super(
      `Cannot find ${programs.join(", ")}. Put them on PATH, or install micromamba or conda, ` +
        `and they will be fetched from conda-forge (${packages.join(", ")}).`,
    );
    this.programs = programs;
  }
}

/** The path of each program: from `PATH` when all are there, else from a per-user cache filled from conda-forge. */
export async function findPrograms<const Name extends string>(
  { programs, packages, files = [] }: Toolset<Name>,
  { env = process.env, onProgress }: FindOptions = {},
): Promise<Record<Name, string>> {
  const paths = (locate: (name: Name) => string | undefined) =>
    Object.fromEntries(programs.map((name) => [name, locate(name)])) as Record<Name, string>;

  const searchPath = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const first = which(programs[0], searchPath);
  const found = paths((name) => which(name, first ? [dirname(realpathSync(first)), ...searchPath] : searchPath));
  const missing = [
    ...programs.filter((name) => !found[name]),
    ...files.filter((file) => first && !existsSync(join(realpathSync(first), "../..", file))),
  ];
  if (missing.length === 0) return found;

  const prefix = cachePrefix(programs[0], packages, env);
  const cached = paths((name) => join(prefix, "bin", name));
  // Written last, so an interrupted install is never taken for a whole one.
  const marker = join(prefix, ".complete");
  const isInstalled = () => [marker, ...programs.map((name) => cached[name])].every((file) => existsSync(file));
  if (isInstalled()) return cached;

  // The shell integration of both installers leaves only a function and a variable, nothing on PATH.
  const installer = which("micromamba", searchPath) || which("conda", searchPath) || env.MAMBA_EXE || env.CONDA_EXE;
  if (!installer) throw new MissingPrograms(missing, packages);

  onProgress?.(`Installing ${packages.join(", ")} from conda-forge into ${prefix} (first run only)`);
  await exclusively(dirname(prefix), async () => {
    if (isInstalled()) return;
    await rm(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    await runProcess(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages], { env });
    await writeFile(marker, "");
  });
  if (!isInstalled()) throw new Error(`${packages.join(", ")} did not provide all of ${programs.join(", ")}`);
  return cached;
}

function which(name: string, directories: readonly string[]): string | undefined {
  return directories.map((directory) => resolve(directory, name)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function cachePrefix(name: string, packages: readonly string[], env: Environment): string {
  const digest = createHash("sha256").update([process.platform, process.arch, ...packages].join(" "));
  const cache = env.XDG_CACHE_HOME || join(env.HOME || homedir(), ".cache");
  return resolve(cache, "taskwright", "programs", `${name}-${digest.digest("hex").slice(0, 8)}`);
}

/** One install at a time, since installers share their download cache. A killed holder's lock goes stale. */
async function exclusively(directory: string, work: () => Promise<void>): Promise<void> {
  // A bundle gives a CommonJS module no named exports.
  const { lock } = (await import("proper-lockfile")).default;
  await mkdir(directory, { recursive: true });
  let lost: Error | undefined;
  const release = await lock(directory, {
    stale: 15_000,
    update: 1000,
    retries: { retries: 3600, factor: 1, minTimeout: 250 },
    onCompromised: (error) => {
      lost = error;
    },
  });
  try {
    await work();
  } finally {
    if (!lost) await release();
  }
  if (lost) throw lost;
}
