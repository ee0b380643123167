import type { Context } from "@taskwright/core";
import type { KubernetesClient } from "./client/index.ts";
import type { Cluster } from "./cluster.ts";
import type { Inventory } from "./inventory/inventory.ts";
import type { EarlyRead } from "./inventory/read-ahead.ts";
import type { LiveObjects } from "./live.ts";
import type { ManifestProblem } from "./manifest/problem.ts";
import type { PatchSchemas } from "./merge/index.ts";
import type { KubernetesObject } from "./object.ts";
import type { InventoryPolicy, KubernetesOptions } from "./options.ts";
import type { Kinds } from "./set/kinds.ts";
import type { Member } from "./set/member.ts";
import type { Tracker } from "./status/tracker.ts";

/** The services of a `kubernetes` context. */
export interface Kubernetes {
  /** For tasks of your own: `await ctx.services.cluster.client()`. */
  readonly cluster: Cluster;
  /** For this package's tasks. */
  readonly applier: Applier;
}

export type Ctx = Context<Kubernetes>;

/** What the steps of one run share, once the context is prepared. */
export interface Scene {
  readonly options: KubernetesOptions;
  readonly client: KubernetesClient;
  readonly inventory: Inventory;
  readonly policy: InventoryPolicy;
  readonly kinds: Kinds;
  readonly live: LiveObjects;
  readonly tracker: Tracker;
  readonly schemas: PatchSchemas;
  /** The declared objects, by key. */
  readonly members: ReadonlyMap<string, Member>;
  /** The objects that are declared not to exist. */
  readonly unwanted: ReadonlyMap<string, Member>;
  /** For each key that a declared object needs, one such object. */
  readonly neededBy: ReadonlyMap<string, string>;
  /** Some input could not be read, so what seems undeclared may not be. */
  readonly incomplete: boolean;

  /** Keys that leave the inventory although their objects exist. */
  readonly released: Set<string>;
  /** Keys that this run has added to the inventory. */
  readonly added: Set<string>;
  /** Those of them whose objects exist and are not ours yet. */
  readonly strangers: Set<string>;
  /** The uid of each object as it was when the run first meant to delete it. */
  readonly doomed: Map<string, string | undefined>;
  /** How often each object has changed between our read and our write. */
  readonly races: Map<string, number>;
  /** The objects whose apply is under way. */
  readonly busy: Set<string>;
}

/** Carries a run from its task sources to `prepare`, and from there to every other step. */
export class Applier implements AsyncDisposable {
  readonly options: KubernetesOptions;
  /** What the sources could not read. */
  readonly problems: ManifestProblem[] = [];
  /** Inventory templates that are marked as local configuration, and so are not tasks. */
  readonly templates: KubernetesObject[] = [];
  earlyRead: EarlyRead | undefined;
  scene: Scene | undefined;
  readonly cluster: Cluster;

  /** Taking the cluster has it made first, and so closed last. */
  constructor(options: KubernetesOptions, cluster: Cluster) {
    this.options = options;
    this.cluster = cluster;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.scene?.inventory.abandon();
  }
}

export function sceneOf(ctx: Ctx): Scene {
  const { scene } = ctx.services.applier;
  if (!scene) throw new Error("Kubernetes objects belong in a kubernetes(...) context");
  return scene;
}

export function memberOf(ctx: Ctx, key: string): Member {
  const member = sceneOf(ctx).members.get(key);
  if (!member) throw new Error(`${key} is not among the context's objects`);
  return member;
}

/** Whether a task that has ended made a change or, in a dry run, would. */
export function hasChanged(ctx: Ctx, key: string | undefined): boolean {
  const status = key && ctx.outcome(key)?.status;
  return status === "created" || status === "updated";
}
