import { expect } from "vitest";
import { failures, work } from "../../aws/account.ts";
import { LONG } from "../../effort.ts";
import { observe, tagOf } from "./observe.ts";
import { dice, SEED, shapes } from "./random.ts";
import { foreign, intrude, moveIn } from "./strangers.ts";
import { tally, together } from "./undisturbed.ts";

const [SITES, STEPS] = LONG ? [4, 25] : [2, 5];

/** Each matches something in every config. */
const SELECTORS = [
  "cloudup",
  "kubernetes",
  "nodeup",
  "install",
  "Vpc",
  "RouteTable",
  "File",
  "Directory",
  "Service",
  "Secret",
];
const LIFECYCLES = ["Ignore", "WarnIfInsufficientAccess", "ExistsAndValidates", "ExistsAndWarnIfChanges"];
const CONTEXTS_OF = { aws: ["cloudup"], kubernetes: ["kubernetes"], local: ["install", "nodeup"] };

/** Random runs of random configs, among things of others. Each follows its own dry run. */
export async function ownership(world) {
  const { counts, add } = tally();
  await together(SITES, async (index) => {
    const random = dice(500 + index);
    const site = await world.site({ onS3: index % 2 === 1 });
    await moveIn(site, { ...(await random.draw(shapes)), widget: false });
    let now = await observe(site);
    for (let step = 1; step <= STEPS; step++) {
      await intrude(site, now, random, step);
      const before = await observe(site);
      const shape = await random.draw(shapes);
      const isWhole = !before.objects["Secret/shop"] && random.chance(70);
      const operation = isWhole ? "apply" : random.pick(["apply", "prune", "prune", "prune", "destroy"]);
      const options = isWhole ? {} : optionsOf(random);
      const story = JSON.stringify({ SEED, index, step, operation, options, shape });

      // A dry run has no way to name a target, so it chooses that target's contexts.
      const only = CONTEXTS_OF[options.target] ?? options.only;
      const planned = await site.run(operation, shape, { ...options, only, target: "dryrun" });
      const running = site.run(operation, shape, options);
      const done = await running;
      now = await observe(site);

      const why = `${story}\nplan: ${failures(planned).join("\n")}\nrun: ${failures(done).join("\n")}`;
      // The last phase's dry run only warns of what its live run refuses.
      if (options.phase === "cluster" && !done.ok)
        expect(work(planned), why).toEqual(expect.arrayContaining(work(done)));
      else expect([done.ok, work(done)], why).toEqual([planned.ok, work(planned)]);

      const strangers = Object.entries(foreign(before)).filter(([, { on }]) => !on || now.cloud[on]);
      expect(foreign(now), why).toMatchObject(Object.fromEntries(strangers));

      const [had, has] = [before, now].map(identities);
      const gone = Object.keys(had)
        .filter((identity) => !has[identity])
        .map((identity) => had[identity]);
      const doomed = planned.outcomes.filter(({ status, part }) => status === "deleted" && !part).map(({ key }) => key);
      expect(
        gone.filter((key) => !doomed.includes(key)),
        `gone, but not in the plan: ${why}`,
      ).toEqual([]);
      if (operation === "apply") expect(gone, why).toEqual([]);
      const kept = await keysKept(running, operation, options);
      expect(
        gone.filter((key) => kept.includes(key)),
        `gone, but declared: ${why}`,
      ).toEqual([]);

      add("runs", operation, ...Object.keys(options), ...(done.ok ? [] : ["refused, as planned"]));
      add(...gone.map(() => "things deleted"), ...strangers.map(() => "foreign things checked"));
    }
  });
  return counts;
}

function optionsOf({ chance, pick }) {
  const options = {};
  if (chance(25)) options.target = pick(Object.keys(CONTEXTS_OF));
  else if (chance(35)) options.only = [pick(SELECTORS), pick(SELECTORS)];
  if (chance(20)) options.phase = pick(["network", "security", "cluster"]);
  if (chance(35)) options.lifecycleOverrides = { [pick(SELECTORS)]: pick(LIFECYCLES) };
  return options;
}

/** The declared tasks that must survive: all in a prune, and in a destroy those that its options leave out. */
async function keysKept(running, operation, { target, only, lifecycleOverrides = {} }) {
  const isLeftOut = ({ context, key }) => {
    const matches = (selector) => selector === context || key.startsWith(`${selector}/`);
    const isReadOnly = ([selector, lifecycle]) => matches(selector) && lifecycle !== "WarnIfInsufficientAccess";
    return (
      (CONTEXTS_OF[target] ?? only)?.some(matches) === false || Object.entries(lifecycleOverrides).some(isReadOnly)
    );
  };
  for await (const { type, tasks } of running) {
    if (type === "graph")
      return tasks.filter((task) => operation !== "destroy" || isLeftOut(task)).map(({ key }) => key);
  }
  return [];
}

/** The task key of each thing, by what a deletion and a new creation would change. */
function identities({ cloud, objects, paths }) {
  const resources = Object.entries(cloud).map(([id, resource]) => [id, tagOf(resource, "task")]);
  const inCluster = Object.values(objects).map(({ kind, apiVersion, metadata: { uid, namespace, name } }) => {
    const type = kind === "Widget" ? `${kind}.${apiVersion.split("/")[0]}` : kind;
    return [uid, name.endsWith("-inventory") ? undefined : [type, namespace, name].filter(Boolean).join("/")];
  });
  const onHost = Object.keys(paths).map((path) => {
    if (/\/(conf|password|default\/.*|.*\.env)$/.test(path)) return [path, `File/${path}`];
    if (path.endsWith(".service")) return [path, `Service/${path.split("/").at(-1)}`];
    return [path, paths[path].target && `Symlink/${path}`];
  });
  return Object.fromEntries(
    [...resources, ...inCluster, ...onHost].filter(([, key]) => key && !key.startsWith("inline/")),
  );
}
