import { existsSync, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describeKind, type PathType } from "./kinds.ts";

/** Linux gives up after as many. */
const MAX_LINKS = 40;

/** Where a managed path leads. */
export interface Place {
  /** The path inside the root, with no link left in it. */
  readonly path: string;
  /** The same place on this machine. */
  readonly hostPath: string;
  /** What is there, if anything. */
  readonly stats: Stats | undefined;
  /** The directory that holds it. The root has none. */
  readonly parent: Place | undefined;
}

/** A directory that stands for `/`. Look-ups are synchronous: each takes less time than a trip to the thread pool. */
export class Root {
  readonly directory: string;
  /** Whether its services, mounts and kernel settings are live. Their state is read from its own `/proc`. */
  readonly isRunning: boolean;
  /** For tests: a directory of stand-ins for `systemctl`, `mount` and `umount`. With it, the root counts as running. */
  readonly doubles: string | undefined;
  /** Where the declared links will lead, by path. They are followed as declared, so a dry run sees what a run would. */
  readonly declaredLinks: Map<string, string> = new Map();

  constructor(directory: string, { doubles }: { readonly doubles?: string } = {}) {
    this.directory = realPathOf(directory);
    this.doubles = doubles;
    this.isRunning = this.directory === "/" || doubles !== undefined;
    if (statSync(this.directory, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new Error(`the root ${directory} is not a directory`);
    }
  }

  /** Follows a path as a process would after `chroot`, so that neither `..` nor a link leads outside. */
  locate(name: string): Place {
    const stats = lstatSync(this.directory, { throwIfNoEntry: false });
    const top: Place = { path: "/", hostPath: this.directory, stats, parent: undefined };
    let links = 0;

    const walk = (from: Place, path: string): Place => {
      let place = path.startsWith("/") ? top : from;
      for (const step of path.split("/")) {
        if (step === "" || step === ".") continue;
        const next = step === ".." ? (place.parent ?? top) : childOf(place, step);
        const isLink = next.stats?.isSymbolicLink();
        const declared = isLink === false ? undefined : this.declaredLinks.get(next.path);
        if (!isLink && declared === undefined) place = next;
        else if (++links > MAX_LINKS) throw new Error(`${name} leads through a loop of symbolic links`);
        else if (declared !== undefined) place = walk(place, declared);
        else place = checkLink(next, walk(place, readlinkSync(next.hostPath)), top);
      }
      return place;
    };
    return walk(top, name);
  }

  /** Like {@link locate}, but a link at the path itself is not followed. */
  locateLink(name: string): Place {
    const last = basename(name);
    return ["", ".", ".."].includes(last) ? this.locate(name) : childOf(this.locate(dirname(name)), last);
  }

  locateFor(type: PathType, name: string): Place {
    return type === "Symlink" ? this.locateLink(name) : this.locate(name);
  }

  /** For callers that leave it to the path's own task to report what is wrong with it. */
  tryLocate(name: string, type: PathType = "File"): Place | undefined {
    try {
      return this.locateFor(type, name);
    } catch {
      return undefined;
    }
  }
}

/** The directories above a place that do not exist, outermost first. */
export function missingParents({ parent }: Place): Place[] {
  return parent?.parent && !parent.stats ? [...missingParents(parent), parent] : [];
}

function childOf(parent: Place, name: string): Place {
  if (parent.stats?.isDirectory() === false) {
    throw new Error(`${parent.path} is ${describeKind(parent.stats)}, not a directory`);
  }
  const hostPath = append(parent.hostPath, name);
  const stats = parent.stats && lstatSync(hostPath, { throwIfNoEntry: false });
  return { path: append(parent.path, name), hostPath, stats, parent };
}

function append(directory: string, name: string): string {
  return directory === "/" ? `/${name}` : `${directory}/${name}`;
}

/** A user who links a managed path to `/etc/shadow` must not get us to write there. */
function checkLink(link: Place, target: Place, top: Place): Place {
  const owner = link.stats?.uid;
  const existing = (missingParents(target)[0] ?? target).parent;
  const trusted = [0, process.geteuid?.(), top.stats?.uid, (target.stats ?? existing?.stats)?.uid];
  if (trusted.includes(owner)) return target;
  throw new Error(
    `${link.path} is a link of user ${owner} to ${target.path}, which is not theirs, so it is not followed`,
  );
}

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}
