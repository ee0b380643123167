import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { LONG } from "../../effort.ts";
import { exits, useCluster } from "../../kube/support.ts";
import { project } from "./project.ts";

const cluster = useCluster();
const MIB = 2 ** 20;

/** The cap is on processor time, so a busy machine does not fail a test. */
const CAPPED = { through: ["sh", "-c", 'ulimit -t 10 && exec "$@"', "sh"], node: ["--max-old-space-size=384"] };

const head = (name) => `---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const chain = (wrap) => times(60, (i) => `a${i + 1}: &a${i + 1} ${wrap(`*a${i}`)}\n`);

const PAST = [
  ["a file", () => "#".repeat(64 * MIB + 1), "limit of 64 MiB"],
  ["a document", () => `a: [${"1,".repeat(9 * MIB)}]`, "document is over the limit"],
  ["nesting", () => "[".repeat(MIB), "nested deeper"],
  ["aliases", () => `a0: &a0 x\n${chain((alias) => `[${alias}, ${alias}]`)}`, "aliases expand"],
  ["mistakes", () => "---\na\n".repeat(10 * MIB), "no further after 100 problems"],
  ["values", () => `a: [${"[],".repeat(5 * MIB)}]`, "lines, commas and brackets"],
];
const MORE = [
  ["nested JSON", () => '{"a":'.repeat(MIB), "nested deeper"],
  ["nested blocks", () => "- ".repeat(4 * MIB), "nested deeper"],
  [
    "merge keys",
    () => `a0: &a0 {a: x}\n${chain((alias) => `{<<: ${alias}, b: ${alias}, c: ${alias}}`)}`,
    "aliases expand",
  ],
  [
    "aliases over many documents",
    () => `---\na0: &a0 x\n${times(17, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`)}`.repeat(5000),
    "aliases expand",
  ],
  [
    "mistakes in a List",
    () => `apiVersion: v1\nkind: List\nitems: [${"1,".repeat(MIB)}]`,
    "no further after 100 problems",
  ],
  ["a stream of JSON", () => "{}".repeat(30 * MIB), "no further after 100 problems"],
  ["blank documents", () => "---\n".repeat(15 * MIB), "limit of 100000 documents"],
  [
    "an annotation",
    () => head(`a, annotations: {config.kubernetes.io/apply-time-mutation: "${"[".repeat(MIB)}"}`),
    "nested deeper",
  ],
  ["an inventory", () => times(6000, (i) => head(`${"a".repeat(200)}${i}`)), "more than fits in its 1 MiB"],
];

test.for(LONG ? [...PAST, ...MORE] : PAST)("too much of %s is refused under the caps", async ([, make, message]) => {
  const { tasks } = await project({ "in.yaml": make() }, cluster.plane.env);
  const { output } = exits(1, await tasks(["kube", "apply", "in.yaml", "--inventory=limits", "-v"], CAPPED));
  expect(output.length).toBeLessThan(50_000);
  expect(output).toContain(message);
  expect((await cluster.plane.kubectl(["get", "configmap", "limits", "--ignore-not-found"])).stdout).toBe("");
});

test.for([
  ["a manifest", "in.yaml", ["kube", "apply", "in.yaml", "--inventory=limits"]],
  ["a kubeconfig", "kubeconfig", ["kube", "status", "--kubeconfig=kubeconfig", "--inventory=limits"]],
  ["a host record", "node/var/lib/taskwright/shop@nodeup.jsonl", ["run"]],
  ["a stored certificate", "state/pki/issued/ca.json", ["run"]],
])("%s of a gigabyte is refused by its name, under the caps", async ([, file, args]) => {
  const config = `import { IssueCert, nodeup } from "@taskwright/host";
    const tasks = [IssueCert("/node", { usage: "client", signer: "ca", subject: "node" })];
    export default { name: "shop", contexts: [nodeup({ root: "./node", configBase: "./state" }, tasks)] };`;
  const { tasks, at } = await project({ [file]: "", "tasks.config.ts": config }, cluster.plane.env);
  truncateSync(at(file), 1024 * MIB);
  expect(exits(1, await tasks(args, CAPPED)).output).toMatch(new RegExp(`${file}.* \\d+ MiB`));
});
