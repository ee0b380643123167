import { type ContextType, defineContext, defineTarget } from "@taskwright/core";
import { Applier, type Kubernetes, sceneOf } from "./applier.ts";
import { Cluster } from "./cluster.ts";
import { runWide } from "./failures.ts";
import { close } from "./inventory/close.ts";
import { open } from "./inventory/open.ts";
import type { KubernetesOptions } from "./options.ts";
import { owned } from "./prune/owned.ts";
import { prepare } from "./set/prepare.ts";
import { objectType } from "./task-type.ts";

/** Above the engine's usual concurrency, so that renewing the lock does not queue behind the tasks. */
const MAX_IN_FLIGHT = 128;

/**
 * A set of objects in one cluster, recorded in one inventory.
 * @example kubernetes({ namespace: "shop" }, [manifests("./deploy")])
 */
export const kubernetes: ContextType<Kubernetes, KubernetesOptions> = defineContext<Kubernetes, KubernetesOptions>({
  kind: "kubernetes",
  targets: [defineTarget({ name: "kubernetes" })],
  services: (options, { env, dir }) => {
    const { kubeconfig, context, namespace } = options;
    return {
      cluster: () => new Cluster({ kubeconfig, context, namespace, env, maxInFlight: MAX_IN_FLIGHT }, dir),
      applier: ({ cluster }) => new Applier(options, cluster),
    };
  },
  typeNamed: objectType,
  prepare: runWide(prepare),
  scope(ctx) {
    const { client, inventory } = sceneOf(ctx);
    return `${inventory} on ${client.server}`;
  },
  open: runWide(open),
  owned: runWide(owned),
  close: runWide(close),
});
