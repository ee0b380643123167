import { type Bench, script, tasks } from "../bench.ts";
import { startCluster } from "../cluster.ts";
import { namespaceOf, writeManifests } from "../workloads/apps.ts";
import { SHAPES } from "../workloads/shapes.ts";

/** Every command on every shape of input, far. It looks for outliers, so it has no peers and no targets. */
export async function commands(bench: Bench) {
  const { far, create, settled } = await startCluster(bench);
  let homes = 0;
  for (const _ of bench.rounds(Math.max(1, bench.options.slowRounds))) {
    for (const [shape, make] of Object.entries(SHAPES)) {
      const home = `shape${homes++}`;
      const { files, crowd = [] } = make(home) as { files: object[][]; crowd?: object[] };
      await create(namespaceOf(home));
      await Promise.all(crowd.map((each) => create(each)));
      const all = await writeManifests(bench, `${home}/all`, files);
      const half = await writeManifests(bench, `${home}/half`, files.slice(0, files.length / 2));
      const kube = (...args: string[]) => tasks("kube", ...args, "--namespace", home, "--inventory", "shop");
      const time = (name: string, command: string[]) => bench.time(shape, name, command, far);

      await settled();
      await time("preview, all new", kube("preview", all));
      await time("create", kube("apply", all));
      await settled();
      await time("no change", kube("apply", all));
      await time("library, no change", script("library.js", all, home));
      await time("diff", kube("diff", all));
      await time("status", kube("status"));
      await time("prune half", kube("apply", half));
      await time("destroy the rest", kube("destroy"));
      await time("init", kube("init", all));
    }
  }
  return [];
}
