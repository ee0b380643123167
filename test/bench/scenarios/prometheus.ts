import { existsSync } from "node:fs";
import { join } from "node:path";
import { readManifests } from "../../../packages/kubernetes/src/manifest/index.ts";
import { type Bench, tasks } from "../bench.ts";
import { type Cluster, startCluster } from "../cluster.ts";
import { KUBECTL_APPLY } from "./objects.ts";

const CREATE = "kube-prometheus, far, create";
const SAME = "kube-prometheus, far, no change";
/** kubectl cannot apply a CRD and its objects in one call. `$0` is the directory, and `$1` kubectl. */
const IN_STAGES = '"$@" "$0/setup" && "$1" wait --for=condition=Established crd --all && "$@" "$0"';

/** A real bundle. Much of it is cluster-wide, so each tool gets a new cluster in each round. */
export async function prometheus(bench: Bench) {
  const dir = bench.options.kubePrometheus;
  const targets = () => [CREATE, SAME].map((work) => bench.results.faster(work, "kubectl", 4));
  if (!existsSync(dir)) {
    console.error(`  ${dir} does not exist. Give --kube-prometheus DIR`);
    return targets();
  }
  const objects = (await readManifests([dir])).manifests.map(({ object }) => object);
  const ours = tasks("kube", "apply", dir, "--namespace", "monitoring", "--inventory", "monitoring");
  const tools = {
    tasks: () => [ours, ours],
    kubectl: ({ kubectl }: Cluster) => [
      ["sh", "-c", IN_STAGES, dir, ...kubectl(...KUBECTL_APPLY)],
      kubectl(...KUBECTL_APPLY, join(dir, "setup"), "--filename", dir),
    ],
  };

  for (const _ of bench.rounds(3)) {
    for (const [tool, commandsFor] of Object.entries(tools)) {
      const cluster = await startCluster(bench);
      const [create, again] = commandsFor(cluster);
      await cluster.settled();
      await bench.time(CREATE, tool, create, cluster.far);
      await cluster.settled();
      await bench.time(SAME, tool, again, cluster.far);
      bench.sameState(CREATE, tool, await cluster.state(objects));
      await cluster.stop();
    }
  }
  return targets();
}
