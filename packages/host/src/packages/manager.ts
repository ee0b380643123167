import type { Host } from "../accounts/turn.ts";

/** A package to install, at any version unless it names one. */
export interface Wanted {
  readonly name: string;
  readonly version?: string | undefined;
}

export interface Installed {
  readonly version: string;
  /** Its installation was begun and not finished. */
  readonly isBroken: boolean;
}

/** Another program holds the package manager's lock. */
export class Busy extends Error {}

/** What differs between apt and dnf. A step that gives a string has failed, and the string says why. */
export interface Manager {
  /** The files that change whenever the installed packages do. */
  readonly database: readonly string[];
  installed(ctx: Host): Promise<ReadonlyMap<string, Installed>>;
  /** Whether a version that a task asks for means this one. */
  matches(pin: string, version: string): boolean;
  /** Finishes what an interrupted run of the manager left half done. */
  repair?(ctx: Host): Promise<string | undefined>;
  /** Whether the list of repositories is newer than the index. */
  isIndexStale?(ctx: Host): boolean;
  refresh(ctx: Host): Promise<string | undefined>;
  /** The versions in the index of the packages with exactly these names. */
  available(ctx: Host, names: readonly string[]): Promise<ReadonlyMap<string, readonly string[]>>;
  /** A download also resolves the transaction, so it fails for whatever could not be installed. */
  install(ctx: Host, packages: readonly Wanted[], stage: "download" | "install"): Promise<string | undefined>;
  /** Fails if other packages would have to go too. A dry run gives those it has planned to install. */
  simulateRemoval(ctx: Host, names: readonly string[], planned: readonly Wanted[]): Promise<string | undefined>;
  /** Removes these and nothing else, and keeps their configuration and data. */
  remove(ctx: Host, names: readonly string[]): Promise<string | undefined>;
}

export function versionsByName(pairs: Iterable<readonly (string | undefined)[]>): Map<string, string[]> {
  const versions = new Map<string, string[]>();
  for (const [name, version] of pairs)
    if (name && version) versions.set(name, [...(versions.get(name) ?? []), version]);
  return versions;
}
