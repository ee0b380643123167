import { type Host, perRoot } from "../accounts/turn.ts";
import { apt } from "./apt.ts";
import { dnf } from "./dnf.ts";
import { STATUS } from "./dpkg-status.ts";
import type { Installed, Manager, Wanted } from "./manager.ts";

type Listing = ReadonlyMap<string, Installed>;

/** A root's package manager, and what it has installed. All the tasks of a run share one read. */
export class Database {
  readonly manager: Manager;
  /** What a dry run would have installed and removed so far. */
  readonly planned: { readonly installs: Map<string, Wanted>; readonly removals: Set<string> } = {
    installs: new Map(),
    removals: new Set(),
  };
  #last: { readonly stamp: string; readonly listing: Promise<Listing> } | undefined;

  constructor({ services: { root } }: Host) {
    const has = (path: string): boolean => root.locate(path).stats !== undefined;
    const hasDnf = has("/usr/bin/dnf");
    // Either can be installed as a mere tool on the other's system.
    if (has("/usr/bin/apt-get") && (!hasDnf || root.locate(STATUS).stats?.size)) this.manager = apt;
    else if (hasDnf) this.manager = dnf;
    else throw new Error(`${root.directory} has neither /usr/bin/apt-get nor /usr/bin/dnf`);
  }

  installed(ctx: Host): Promise<Listing> {
    const files = this.manager.database.map((path) => ctx.services.root.locate(path).stats);
    const stamp = files.map((stats) => [stats?.ino, stats?.size, stats?.mtimeMs]).join();
    if (this.#last?.stamp === stamp) return this.#last.listing;
    const listing = this.manager.installed(ctx);
    this.#last = { stamp, listing };
    listing.catch(() => {
      this.#last = undefined;
    });
    return listing;
  }

  /** Reads it again, whatever the files' times say. */
  reread(ctx: Host): Promise<Listing> {
    this.#last = undefined;
    return this.installed(ctx);
  }

  satisfies(found: Installed | undefined, { version }: Wanted): boolean {
    return found?.isBroken === false && (version === undefined || this.manager.matches(version, found.version));
  }
}

export const databaseOf: (ctx: Host) => Database = perRoot("package database", (ctx) => new Database(ctx));
