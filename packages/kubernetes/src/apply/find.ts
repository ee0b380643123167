import { Skip, TryAgainLater } from "@taskwright/core";
import { type Ctx, hasChanged, type Scene, sceneOf } from "../applier.ts";
import { GroupUnavailable, UnknownKind } from "../client/errors.ts";
import type { Resource } from "../client/index.ts";
import { PATIENTLY } from "../failures.ts";
import { CRD, parseObjectKey } from "../id.ts";
import type { Wanted } from "../live.ts";
import type { Member } from "../set/member.ts";
import { at, listAt } from "../status/rules/verdict.ts";
import { servedAs } from "../versions.ts";
import { type Found, found } from "./found.ts";

const batches = new WeakMap<Scene, Promise<unknown>>();

/** Starts to read all the objects that the run may write, and gives the resource of each whose kind is served. */
export function prefetchMembers(ctx: Ctx): Promise<Map<string, Resource>> {
  const batch = startBatch(ctx, sceneOf(ctx));
  batches.set(sceneOf(ctx), batch);
  return batch;
}

async function startBatch(ctx: Ctx, scene: Scene): Promise<Map<string, Resource>> {
  const wanted = new Map<string, Wanted>();
  for (const { key, id, declared, invalid } of scene.members.values()) {
    if (invalid || !ctx.mayWrite(key)) continue;
    const resource = await scene.client.discovery.find(declared).catch(() => undefined);
    if (resource?.namespaced === (id.namespace !== "")) wanted.set(key, { resource, id });
  }
  scene.live.prefetch([...wanted.values()]);
  return new Map([...wanted].map(([key, { resource }]) => [key, resource]));
}

export async function find(ctx: Ctx, { key }: { key: string }): Promise<Found | undefined> {
  const scene = sceneOf(ctx);
  const member = ctx.operation === "apply" ? scene.members.get(key) : undefined;
  if (!member) return findUndeclared(ctx, key);
  if (member.invalid) throw new Skip(`invalid: ${member.invalid}`);
  if (!ctx.dryRun) scene.busy.add(key);
  await (batches.get(scene) ?? prefetchMembers(ctx));

  // The early creation is part of this task's, and a kind that is new has no objects.
  const isNew =
    member.createdEarly || (member.definedBy?.startsWith(CRD) && ctx.outcome(member.definedBy)?.status === "created");
  const resource = (await resourceOf(ctx, member)) ?? (await servedAs(scene.client, member.id).catch(() => undefined));
  if (!resource || (isNew && ctx.attempt === 1)) return undefined;
  const live = await scene.live.read(resource, member.id);
  return live && found(resource, live, member);
}

async function findUndeclared(ctx: Ctx, key: string): Promise<Found | undefined> {
  const { client, live } = sceneOf(ctx);
  const id = parseObjectKey(key);
  const resource = await servedAs(client, id).catch((error) => {
    if (!(error instanceof GroupUnavailable) || ctx.operation === "destroy") throw error;
    throw new Skip(`kept in the inventory: ${error.message}`);
  });
  const object = resource && (await live.read(resource, id));
  return resource && object && found(resource, object);
}

/** How the cluster serves a declared object. Undefined only in a dry run, for a kind that the run itself would bring. */
export async function resourceOf(ctx: Ctx, member: Member): Promise<Resource | undefined> {
  const { discovery } = sceneOf(ctx).client;
  const { declared, id } = member;
  const isComing = mayArrive(ctx, member);
  let resource: Resource | undefined;
  try {
    resource = await (ctx.dryRun && isComing ? discovery.find(declared, ctx) : discovery.resolve(declared, ctx));
  } catch (error) {
    if (!isComing || !(error instanceof UnknownKind || error instanceof GroupUnavailable)) throw error;
    if (ctx.dryRun) return undefined;
    throw ctx.attempt < PATIENTLY ? new TryAgainLater(error.message) : error;
  }
  if (!resource || resource.namespaced === (id.namespace !== "")) return resource;
  const fix = resource.namespaced ? "Give it a metadata.namespace" : "Remove its metadata.namespace";
  throw new Error(`${id.kind} turns out to be ${resource.namespaced ? "namespaced" : "cluster-scoped"}. ${fix}`);
}

/** Whether something that this run has changed can be expected to serve the object's kind. */
function mayArrive(ctx: Ctx, { definedBy = "", dependsOn, declared }: Member): boolean {
  const definer = sceneOf(ctx).members.get(definedBy);
  if (!definer) return dependsOn.some((key) => hasChanged(ctx, key));
  const versions = definer.id.kind === CRD ? listAt(definer.declared, "spec.versions") : [];
  const offers = versions.some(({ name, served }) => served && declared.apiVersion.endsWith(`/${String(name)}`));
  const isOffered = offers || at(definer.declared, "spec.version") !== undefined;
  return isOffered && (!ctx.dryRun || hasChanged(ctx, definedBy));
}
