import { dirname } from "node:path";
import { type Bench, programs, script, tasks } from "../bench.ts";
import { startCluster } from "../cluster.ts";
import { TENFOLD } from "../results.ts";
import { namespaceOf, writeApps } from "../workloads/apps.ts";

const APPS = 200;
const CREATE = "1,001 objects, far, create";
const SAME = "1,001 objects, far, no change";
const DIFF = "1,001 objects, far, diff of no change";
const CHANGE = "1,001 objects, far, 10 changed";
const HELM_FLAGS = ["--server-side=true", "--disable-openapi-validation", "--qps=1000", "--burst-limit=2000"];

export const KUBECTL_APPLY = ["apply", "--server-side", "--validate=false", "--filename"];

/** The main workload. Each tool gets a new namespace in each round. */
export async function objects(bench: Bench) {
  const { results } = bench;
  const { far, kubectl, state, create } = await startCluster(bench);
  const check = async (work: string, tool: string, { objects, namespace }) =>
    bench.sameState(`${work}, ${objects.length}`, tool, await state(objects, namespace));

  async function ours(tool: string, namespace: string, count: number) {
    const apps = await writeApps(bench, namespace, count);
    await bench.time(CREATE, tool, tasks("kube", "apply", ...apps.args), far);
    await bench.time(SAME, tool, tasks("kube", "apply", ...apps.args), far);
    await bench.time(DIFF, tool, tasks("kube", "diff", ...apps.args), far);
    await check(CREATE, tool, apps);
    const changed = await writeApps(bench, namespace, count, count / 20);
    await bench.time(CHANGE, tool, tasks("kube", "apply", ...apps.args), far);
    await check(CHANGE, tool, changed);
  }

  async function floors(namespace: string) {
    const apps = await writeApps(bench, namespace, APPS);
    const file = await bench.scratch.write("floor.json", JSON.stringify([namespaceOf(namespace), ...apps.objects]));
    await bench.time(CREATE, "the write floor", script("floor.js", "write", file), far);
    for (const work of [SAME, DIFF, CHANGE]) {
      await bench.time(work, "the read floor", script("floor.js", "read", file), far);
    }
    await check(CREATE, "the write floor", apps);
    const changed = await writeApps(bench, namespace, APPS, APPS / 20);
    await Promise.all(
      changed.objects.slice(0, changed.objects.length / 20).map((each) => create(each, { fieldManager: "floor" })),
    );
    await check(CHANGE, "the write floor", changed);
  }

  async function peer(tool: string, namespace: string, commandFor: (dir: string) => Promise<string[]>) {
    const apps = await writeApps(bench, namespace, APPS);
    const command = await commandFor(apps.dir);
    for (const work of [CREATE, SAME]) await bench.time(work, tool, command, far);
    await check(CREATE, tool, apps);
  }

  async function helm(namespace: string, templates: string) {
    const { helm } = await programs({ programs: ["helm"], packages: ["kubernetes-helm"] });
    await bench.scratch.write(`${namespace}/Chart.yaml`, "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
    // A chart cannot hold the Namespace of its own release.
    await bench.scratch.write(`${namespace}/templates/0.yaml`, "");
    const release = ["shop", dirname(templates), "--namespace", namespace, "--create-namespace"];
    return [helm, "upgrade", "--install", ...release, ...HELM_FLAGS];
  }

  // The server's first writes of each kind are slow, whoever makes them.
  await bench.run(tasks("kube", "apply", ...(await writeApps(bench, "warm-up", APPS / 4)).args), far);
  for (const { round, withSlow } of bench.rounds()) {
    const turns = [() => ours("tasks", `tasks-${round}`, APPS), () => floors(`floor-${round}`)];
    for (const turn of round % 2 ? turns.reverse() : turns) await turn();
    if (!withSlow) continue;
    await peer("kubectl", `kubectl-${round}`, async (dir) => kubectl(...KUBECTL_APPLY, dir));
    await peer("Helm", `helm-${round}`, (dir) => helm(`helm-${round}`, dir));
  }
  for (const { round, withSlow } of bench.rounds()) if (withSlow) await ours(TENFOLD, `tenfold-${round}`, 10 * APPS);

  return [
    results.within(CREATE, "the write floor", 1.35),
    ...[SAME, DIFF].flatMap((work) => [
      results.within(work, "the read floor", 3.5),
      results.most(work, "requests", 20),
    ]),
    results.within(CHANGE, "the read floor", 4.5),
    ...[CREATE, SAME, DIFF, CHANGE].flatMap((work) => [results.most(work, "megabytes", 150), ...results.tenfold(work)]),
  ];
}
