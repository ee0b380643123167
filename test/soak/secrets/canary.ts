import { cpSync, existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { exits } from "../../kube/support.ts";
import { project, tree } from "../input/project.ts";

/** Both ends of every canary have this, so a part of one shows as the whole does. Generated keys count too. */
const MARK = /.{0,80}(cnry[a-z\d]*zq|BEGIN PRIVATE KEY).{0,80}/gi;

/** Each place where a canary shows in a text: plain, or in base64 or hex at any alignment, up to two layers deep. */
export function leaksIn(text: string, layers = 2): string[] {
  const found = text.match(MARK) ?? [];
  if (layers === 0) return found;
  const decoded = (runs, encoding, offsets) =>
    (text.match(runs) ?? []).flatMap((run) => offsets.map((skip) => Buffer.from(run.slice(skip), encoding)));
  const inner = [...decoded(/[\w+/-]{12,}/g, "base64", [0, 1, 2, 3]), ...decoded(/[\da-f]{16,}/gi, "hex", [0, 1])];
  return [...found, ...leaksIn(inner.map((bytes) => bytes.toString("latin1")).join("\n"), layers - 1)];
}

/** Every way to print a run. The report is a file, so it goes along with any of them. */
export const PRINTERS = [["--verbose", "--report=report.html"], ["--output=json"], ["--output=markdown", "--verbose"]];
export const KUBE_PRINTERS = [["--verbose"], ["--output=json"], ["--output=table", "--verbose"]];

/** A project with one of the configs. Each run fails the test if a canary is in its output or a child's arguments. */
export async function watched(config, shared = {}) {
  const site = await project({}, shared);
  cpSync(join(import.meta.dirname, "configs"), site.at(), { recursive: true });
  const take = (name) => {
    const text = existsSync(site.at(name)) ? readFileSync(site.at(name), "utf8") : "";
    rmSync(site.at(name), { force: true });
    return text;
  };

  async function tasks(code, args, { env = {}, input = "" } = {}) {
    const node = ["--require", join(import.meta.dirname, "log-children.cjs")];
    const command = args[0] === "kube" ? args : [...args, `--config=${config}.ts`];
    const result = await site.tasks(command, { node, input, env: { CHILDREN: site.at("children"), ...env } });
    const seen = { output: result.output, report: take("report.html"), children: take("children") };
    for (const [place, text] of Object.entries(seen))
      expect.soft(leaksIn(text), `${place} of tasks ${args.join(" ")}`).toEqual([]);
    return { ...exits(code, result), ...seen };
  }

  /** The files under a directory that hold a canary, each with its mode. */
  const holders = (name) =>
    Object.entries(tree(site.at(name)))
      .filter(([, text]) => leaksIn(text).length > 0)
      .map(([path]) => `${path} ${(lstatSync(site.at(name, path)).mode & 0o777).toString(8)}`);

  return { ...site, tasks, holders };
}
