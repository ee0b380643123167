import type { StoreServices } from "@taskwright/stores";
import type { Cloud } from "./ec2/cloud.ts";

export interface Cluster {
  readonly name: string;
  /** Whatever describes the cluster to tasks of your own. The built-in ones do not read it. */
  readonly spec: Readonly<Record<string, unknown>>;
}

/** The `T` of a cloudup context. */
export interface CloudServices extends StoreServices {
  readonly cloud: Cloud;
  readonly cluster: Cluster;
}
