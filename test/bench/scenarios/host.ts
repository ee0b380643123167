import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Bench, programs, tasks } from "../bench.ts";
import { TENFOLD } from "../results.ts";
import { range } from "../workloads/apps.ts";

const RUNS = ["100 host files, first run", "100 host files, second run"];

const filesOf = (count: number) =>
  range(count).map((index) => ({ path: `/etc/shop/app-${index}.conf`, contents: `port = ${8000 + index}\n` }));

const configOf = (root: string, count: number) => `import { defineConfig } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";

const files = ${JSON.stringify(filesOf(count))}.map(({ path, contents }) => File(path, { contents, mode: 0o640 }));
export default defineConfig({ name: "shop", contexts: [nodeup({ root: ${JSON.stringify(root)} }, files)] });
`;

async function ansible(bench: Bench, root: string) {
  const found = await programs({ programs: ["ansible-playbook", "python3"], packages: ["ansible-core"] });
  const copy = { dest: `${root}{{ item.path }}`, content: "{{ item.contents }}", mode: "0640" };
  const play = {
    hosts: "localhost",
    gather_facts: false,
    vars: { ansible_python_interpreter: found.python3, ansible_pipelining: true, ansible_remote_tmp: `${root}.tmp` },
    tasks: [{ "ansible.builtin.copy": copy, loop: filesOf(100) }],
  };
  const playbook = await bench.scratch.write("playbook.json", JSON.stringify([play]));
  return [found["ansible-playbook"], "--connection=local", "--inventory=localhost,", playbook];
}

async function stateOf(root: string) {
  const paths = (await readdir(join(root, "etc/shop"))).sort().map((name) => join(root, "etc/shop", name));
  const describe = async (path: string) => [path.slice(root.length), (await stat(path)).mode, await readFile(path)];
  return Promise.all(paths.map(describe));
}

export async function host(bench: Bench) {
  const ours = (count: number) => async (root: string) =>
    tasks("run", "--target=direct", "-c", await bench.scratch.write("tasks.config.ts", configOf(root, count)));
  let roots = 0;

  async function turn(tool: string, commandFor: (root: string) => Promise<string[]>) {
    const root = join(bench.scratch.path, `root-${roots++}`);
    await mkdir(join(root, "etc/shop"), { recursive: true });
    const command = await commandFor(root);
    for (const work of RUNS) await bench.time(work, tool, command);
    if (tool !== TENFOLD) bench.sameState(RUNS[0], tool, await stateOf(root));
  }

  for (const { withSlow } of bench.rounds()) {
    await turn("tasks", ours(100));
    if (withSlow) await turn("Ansible", (root) => ansible(bench, root));
    if (withSlow) await turn(TENFOLD, ours(1000));
  }
  return RUNS.flatMap((work) => [bench.results.faster(work, "Ansible", 100), ...bench.results.tenfold(work)]);
}
