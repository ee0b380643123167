import { type Bench, tasks } from "../bench.ts";
import { startCluster } from "../cluster.ts";
import { TENFOLD } from "../results.ts";
import { writeApps } from "../workloads/apps.ts";
import { KUBECTL_APPLY } from "./objects.ts";

export const loopback = (bench: Bench) =>
  noChange(bench, "1,001 objects, loopback, no change", { apps: 200, where: "near", flags: KUBECTL_APPLY, by: 2.5 });

export const small = (bench: Bench) =>
  noChange(bench, "11 objects, far, no change", {
    apps: 2,
    where: "far",
    flags: ["apply", "--server-side", "-f"],
    by: 2,
  });

/** Applies what is already there, against kubectl with a warm cache. */
async function noChange(bench: Bench, work: string, { apps, where, flags, by }) {
  const cluster = await startCluster(bench);
  const site = cluster[where];
  const sets = { tasks: await writeApps(bench, "ours", apps), kubectl: await writeApps(bench, "theirs", apps) };
  const commands = {
    tasks: tasks("kube", "apply", ...sets.tasks.args),
    kubectl: cluster.kubectl(...flags, sets.kubectl.dir),
  };
  for (const command of Object.values(commands)) await bench.run(command, site);
  for (const _ of bench.rounds()) {
    for (const [tool, command] of Object.entries(commands)) await bench.time(work, tool, command, site);
  }
  for (const [tool, { objects, namespace }] of Object.entries(sets)) {
    bench.sameState(work, tool, await cluster.state(objects, namespace));
  }

  if (bench.options.slowRounds > 0) {
    const command = tasks("kube", "apply", ...(await writeApps(bench, "tenfold", 10 * apps)).args);
    await bench.run(command, site);
    for (const _ of bench.rounds(3)) await bench.time(work, TENFOLD, command, site);
  }
  return [bench.results.faster(work, "kubectl", by), ...bench.results.tenfold(work)];
}
