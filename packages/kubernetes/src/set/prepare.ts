import { DEFAULT_MAX_TASK_DURATION, type Task } from "@taskwright/core";
import { annotation, PRESENCE } from "../annotations.ts";
import type { Ctx, Kubernetes, Scene } from "../applier.ts";
import { isApiError } from "../client/errors.ts";
import { emit } from "../events.ts";
import { idOf, nameOf, objectKey } from "../id.ts";
import { checkFits } from "../inventory/format.ts";
import { checkHome, lookAtHome } from "../inventory/home.ts";
import { Inventory } from "../inventory/inventory.ts";
import { isTemplate } from "../inventory/locate.ts";
import { locationFor, readStored } from "../inventory/read-ahead.ts";
import { LiveObjects } from "../live.ts";
import { formatProblem } from "../manifest/problem.ts";
import { emptyInput } from "../manifests.ts";
import { patchSchemas } from "../merge/index.ts";
import type { KubernetesObject } from "../object.ts";
import { Tracker } from "../status/tracker.ts";
import { isObjectTask } from "../task-type.ts";
import { checkOptions } from "./check-options.ts";
import { Kinds } from "./kinds.ts";
import { cutCycles, link } from "./link.ts";
import type { Member } from "./member.ts";

type KubeTask = Task<Kubernetes>;

const objectOf = (task: KubeTask): KubernetesObject => task.spec.object as KubernetesObject;
const placeOf = ({ key, task }: Member): string => (task.options.source ? `${key} (${task.options.source})` : key);
const isUnwanted = ({ declared }: Member): boolean => annotation(declared, PRESENCE) === "EnsureDoesNotExist";

/** Connects, reads the inventory, gives each object its final key and edges, and refuses what cannot be applied. */
export async function prepare(ctx: Ctx, given: readonly KubeTask[]): Promise<KubeTask[]> {
  const { applier, cluster } = ctx.services;
  const { options, problems } = applier;
  checkOptions(options);
  refuse(
    ctx,
    problems.map((problem) => ({ objects: [], error: formatProblem(problem) })),
  );

  const templates = new Set(given.filter((task) => isObjectTask(task) && isTemplate(objectOf(task))));
  const tasks = given.filter((task) => !templates.has(task));
  if (tasks.length === 0 && ctx.operation === "apply" && !options.allowEmpty) throw emptyInput("the input");

  const client = await cluster.client();
  const location = locationFor(ctx, client, [...applier.templates, ...[...templates].map(objectOf)]);
  const [catalog, stored] = await Promise.all([client.discovery.catalog(ctx), readStored(ctx, client, location)]);
  const inventory = new Inventory(client, location, stored, ctx);

  const live = new LiveObjects(client);
  if (!stored) await lookAtHome(live, inventory);

  const objectTasks = tasks.filter(isObjectTask);
  const kinds = new Kinds(catalog, objectTasks.map(objectOf));
  const all = new Map(objectTasks.map((task) => [task, newMember(task, kinds, client.namespace)]));
  checkDuplicates(all.values());
  const members = new Map([...all.values()].flatMap((each) => (isUnwanted(each) ? [] : [[each.key, each]])));
  const unwanted = new Map([...all.values()].flatMap((each) => (isUnwanted(each) ? [[each.key, each]] : [])));
  await link(members, kinds, inventory);
  // A destroy goes by the inventory, so a fault in an object does not stand in its way.
  if (options.skipInvalid || ctx.operation === "destroy") cutCycles(members);
  if (ctx.operation === "apply") {
    const invalid = [...members.values()].filter(({ invalid }) => invalid);
    refuse(
      ctx,
      invalid.map((each) => ({ objects: [each.id], error: `${placeOf(each)}: ${each.invalid}` })),
    );
    checkFits([...inventory.listed.values(), ...[...members.values()].map(({ id }) => id)]);
  }

  const { inventoryPolicy = "strict" } = options;
  const policy = typeof inventoryPolicy === "function" ? await inventoryPolicy(inventory.info) : inventoryPolicy;
  checkOptions({ inventoryPolicy: String(policy) as never });
  const scene: Scene = {
    options,
    client,
    inventory,
    policy,
    kinds,
    members,
    unwanted,
    live,
    tracker: new Tracker(client, options.pollPeriod),
    schemas: patchSchemas((path) =>
      client.getPath(path).catch((error) => (isApiError(error, 404) ? undefined : Promise.reject(error))),
    ),
    neededBy: new Map([...members.values()].flatMap(({ key, needs }) => needs.map((need) => [need, key]))),
    incomplete: problems.length > 0,
    released: new Set(),
    added: new Set(),
    strangers: new Set(),
    doomed: new Map(),
    races: new Map(),
    busy: new Set(),
  };
  applier.scene = scene;
  await checkHome(ctx, scene);
  if (ctx.operation === "destroy" && inventory.isAbsent) ctx.warn(`nothing to destroy: ${inventory} does not exist`);

  return tasks.flatMap((task) => {
    const member = all.get(task);
    return !member ? task : unwanted.has(member.key) ? [] : finalTask(member, scene);
  });
}

function newMember(task: KubeTask, kinds: Kinds, namespace: string): Member {
  const declared = objectOf(task);
  const id = kinds.place(idOf(declared), namespace);
  const edges = { dependsOn: [], needs: [], after: [], mutations: [] };
  return {
    id,
    key: objectKey(id),
    task,
    declared,
    definedBy: kinds.definerOf(id),
    ...edges,
    outputs: new Map(),
    awaited: false,
  };
}

function checkDuplicates(members: Iterable<Member>): void {
  const first = new Map<string, Member>();
  const errors: Error[] = [];
  for (const member of members) {
    const source = first.get(member.key)?.task.options.source;
    if (!first.has(member.key)) first.set(member.key, member);
    else errors.push(new Error(`${placeOf(member)}: declared twice${source ? `, first at ${source}` : ""}`));
  }
  if (errors.length > 0) throw new AggregateError(errors);
}

function refuse(ctx: Ctx, faults: readonly { objects: Member["id"][]; error: string }[]): void {
  for (const fault of faults) emit(ctx, { type: "validation", ...fault });
  if (faults.length === 0) return;
  if (!ctx.services.applier.options.skipInvalid) throw new AggregateError(faults.map(({ error }) => new Error(error)));
  for (const { objects, error } of faults) if (objects.length === 0) ctx.warn(`skipped: ${error}`);
}

function finalTask({ task, id, after }: Member, { options }: Scene): KubeTask {
  const { reconcileTimeout } = options;
  return task.with({
    name: nameOf(id),
    ...(after.length > 0 && { after: [...(task.options.after ?? []), ...after] }),
    // The wait keeps its own time, so that a short timeout never cuts a write short.
    ...(reconcileTimeout && { timeout: task.options.timeout ?? reconcileTimeout + DEFAULT_MAX_TASK_DURATION }),
  });
}
