import type { Awaitable } from "@taskwright/core";
import type { ObjectId } from "./id.ts";
import type { KubernetesObject } from "./object.ts";

/** Where the cluster is. The defaults are kubectl's. */
export interface ClusterOptions {
  /** This file alone, in place of `KUBECONFIG` or `~/.kube/config`. */
  readonly kubeconfig?: string;
  /** A context of the kubeconfig. */
  readonly context?: string;
  /** For the inventory and for objects that name no namespace. */
  readonly namespace?: string;
}

/** The ConfigMap that lists what is ours. */
export interface InventoryOptions {
  readonly name: string;
  readonly namespace?: string;
  /** By default an existing inventory keeps its id, and a new one's derives from its namespace and name. */
  readonly id?: string;
}

/** An inventory as the cluster holds it. One that does not exist yet lists nothing. */
export interface InventoryInfo extends Required<InventoryOptions> {
  readonly exists: boolean;
  readonly objects: readonly ObjectId[];
}

export const INVENTORY_POLICIES = ["strict", "adopt", "force-adopt"] as const;

/** Which existing objects a run may change or delete: ours, also those of no inventory, or all. */
export type InventoryPolicy = (typeof INVENTORY_POLICIES)[number];

export const PROPAGATION_POLICIES = ["Background", "Foreground", "Orphan"] as const;

export type PropagationPolicy = (typeof PROPAGATION_POLICIES)[number];

export interface FilterSubject {
  /** `delete` covers prune, destroy and replacement. */
  readonly action: "apply" | "delete";
  readonly id: ObjectId;
  /** The manifest to apply, or the live object to delete. */
  readonly object: Readonly<KubernetesObject>;
  readonly live: Readonly<KubernetesObject> | undefined;
  readonly dryRun: boolean;
}

/** Throws `Skip` to leave an object as it is, or any other error to fail it. It may run more than once. */
export type Filter = (subject: FilterSubject) => Awaitable<void>;

/** Changes its copy of a manifest, or returns another. It may run more than once, and cannot change the identity. */
export type Mutator = (
  object: KubernetesObject,
  subject: Pick<FilterSubject, "id" | "live" | "dryRun">,
) => Awaitable<KubernetesObject | undefined | void>;

/** Durations are in milliseconds. Pruning is the run's `deletionMode`. */
export interface KubernetesOptions extends ClusterOptions {
  /** By default, the inventory template among the manifests, or else a name made from the config's and context's. */
  readonly inventory?: string | InventoryOptions;
  /** Refuses the run in place of using the default name. */
  readonly requireInventory?: boolean;
  /** The default is `strict`. A function chooses once the inventory is read. */
  readonly inventoryPolicy?: InventoryPolicy | ((inventory: InventoryInfo) => Awaitable<InventoryPolicy>);

  /** `false` for kubectl's three-way client-side apply. */
  readonly serverSide?: boolean;
  /** Takes over fields that another manager has set, such as by a hand edit. */
  readonly forceConflicts?: boolean;
  /** The default is `tasks`. */
  readonly fieldManager?: string;
  /** In a dry run, has the server validate creations too. It always validates updates. */
  readonly serverValidation?: boolean;
  /** Describes a creation by its whole manifest, not only by its key. */
  readonly fullDiff?: boolean;

  /** Waits this long for each object to become Current. Without it, only what others depend on is waited for. */
  readonly reconcileTimeout?: number;
  /** How long a pruned object may take to go. The default is the task deadline. */
  readonly pruneTimeout?: number;
  /** The same for a destroy. */
  readonly deleteTimeout?: number;
  /** What becomes of a deleted object's children. The default is `Background`. */
  readonly propagationPolicy?: PropagationPolicy;
  /** How often to read a status that cannot be watched. The default is 2000. */
  readonly pollPeriod?: number;
  /** Emits a status event for each applied object, also for one that is not waited for. */
  readonly statusEvents?: boolean;

  /** Lets a prune delete PersistentVolumeClaims, PersistentVolumes and a Namespace that holds a claim. */
  readonly pruneVolumes?: boolean;
  /** Accepts input with no objects, which a prune takes as "delete everything". */
  readonly allowEmpty?: boolean;
  /** Skips invalid objects and applies the rest, in place of refusing the run. */
  readonly skipInvalid?: boolean;
  /** They run in order, after the built-in ones. */
  readonly filters?: readonly Filter[];
  /** They run in order, after the filters and apply-time mutation. */
  readonly mutators?: readonly Mutator[];
}

export const DEFAULT_FIELD_MANAGER = "tasks";
export const DEFAULT_POLL_PERIOD = 2000;
