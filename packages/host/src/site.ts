import { type Context, defineService, type Service, type Task } from "@taskwright/core";
import pLimit, { type LimitFunction } from "p-limit";
import { Lock } from "./record/lock.ts";
import { claimsOf } from "./root/claims.ts";
import { ancestorsOf } from "./root/paths.ts";
import type { Root } from "./root/root.ts";
import type { HostServices } from "./services.ts";
import { peekText } from "./tasks/peek.ts";

interface Peer {
  readonly ctx: Context<HostServices>;
  /** The keys of what it owns. */
  readonly listed: ReadonlySet<string>;
  /** The name by which a path goes in those keys. */
  readonly nameOf: (path: string) => string;
}

/** What the contexts of one run that share a root know together. Its paths have their links resolved. */
export class Site {
  readonly lock: Lock;
  /** The tasks that declare each path, by context. */
  readonly declared: Map<string, Map<string, Task>> = new Map();
  /** The directories above the declared paths. */
  readonly needed: Set<string> = new Set();
  /** What this run has deleted or, in a dry run, would have. */
  readonly removed: Set<string> = new Set();
  /** The contexts that may delete in this run, by name. */
  readonly peers: Map<string, Peer> = new Map();
  /** Edits of the hosts file take turns. */
  readonly hostsTurn: LimitFunction = pLimit(1);

  constructor(root: Root) {
    this.lock = new Lock(root);
  }

  /** Notes where each task leads, and refuses tasks that would undo each other. */
  declare({ contextName, services, operation }: Context<HostServices>, tasks: readonly Task[]): void {
    for (const { type, name, spec, options } of operation === "apply" ? tasks : []) {
      const target = type === "Symlink" && (options.lifecycle ?? "Sync") === "Sync" && peekText(spec.target);
      if (target) services.root.declaredLinks.set(services.root.tryLocate(name, "Symlink")?.path ?? name, target);
    }
    for (const [task, claim] of tasks.flatMap((task) => claimsOf(task).map((claim) => [task, claim] as const))) {
      const path = services.root.tryLocate(claim.path, claim.type)?.path ?? claim.path;
      const byContext = this.declared.get(path) ?? new Map<string, Task>();
      for (const [context, other] of byContext) {
        const isAllowed = context === contextName ? other.key === task.key : [other, task].every(isDirectory);
        if (!isAllowed) throw new Error(`${task.key} and ${context}:${other.key} both manage ${path}`);
      }
      this.declared.set(path, byContext.set(contextName, task));
      for (const ancestor of ancestorsOf(path)) this.needed.add(ancestor);
    }
    for (const path of this.needed) {
      const file = [...(this.declared.get(path)?.values() ?? [])].find(({ type }) => type === "File");
      if (file) throw new Error(`${file.key} is a file, but other tasks are declared inside it`);
    }
  }
}

function isDirectory({ type }: Task): boolean {
  return type === "Directory";
}

const sites: Service<Map<string, Site>> = { ...defineService("host sites", () => new Map()), scope: "run" };

export function siteOf(ctx: Context<HostServices>): Site {
  const { root } = ctx.services;
  const all = ctx.resolve(sites);
  const site = all.get(root.directory) ?? new Site(root);
  all.set(root.directory, site);
  return site;
}
