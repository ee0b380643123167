import type { Task } from "@taskwright/core";
import type { Kubernetes } from "../applier.ts";
import type { Write } from "../apply/write.ts";
import type { ObjectId } from "../id.ts";
import type { Query } from "../jsonpath.ts";
import type { KubernetesObject } from "../object.ts";
import type { Mutation } from "./directives.ts";

/** A declared object, with what the run has worked out about it. */
export interface Member {
  readonly id: ObjectId;
  readonly key: string;
  readonly task: Task<Kubernetes>;
  /** As it was written, so possibly with references in it. */
  readonly declared: KubernetesObject;
  /** The key of the CRD or APIService that serves its kind, or would. */
  readonly definedBy: string | undefined;

  /** The keys that its depends-on and apply-time-mutation annotations name. */
  dependsOn: readonly string[];
  /** Those, with its Namespace and `definedBy`. They need not be declared. */
  needs: readonly string[];
  /** Declared objects that had better be applied first. */
  after: readonly string[];
  mutations: readonly Mutation[];
  outputs: ReadonlyMap<string, Query>;
  /** The run waits until it is Current. */
  awaited: boolean;
  /** Why it cannot be applied. */
  invalid?: string;

  /** The manifest as it left the pipeline. */
  manifest?: KubernetesObject;
  /** What the latest diff found to do. */
  write?: Write | undefined;
  /** The proof that the live object agrees with the manifest. */
  proof?: string | undefined;
  /** It is the inventory's Namespace, and was created bare to hold the inventory. */
  createdEarly?: { readonly manifest: KubernetesObject; readonly live: KubernetesObject };
}
