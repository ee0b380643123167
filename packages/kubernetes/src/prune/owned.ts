import { DEFAULT_MAX_TASK_DURATION, type OwnedThing } from "@taskwright/core";
import { type Ctx, type Scene, sceneOf } from "../applier.ts";
import { prefetchMembers } from "../apply/find.ts";
import { isTransient } from "../client/errors.ts";
import { CRD, isWebhook, nameOf, type ObjectId, objectKey, typeOf } from "../id.ts";
import { homeKey } from "../inventory/home.ts";
import { isOurs } from "../inventory/policy.ts";
import type { KubernetesObject } from "../object.ts";
import { recordedDependencies } from "../set/directives.ts";
import { at } from "../status/rules/verdict.ts";
import { servedAmong } from "../versions.ts";

interface Candidate {
  readonly key: string;
  readonly id: ObjectId;
  readonly live: KubernetesObject | undefined;
  readonly needs: string[];
}

export function deletionTimeout({ operation }: Ctx, { options }: Scene): number | undefined {
  return operation === "destroy" ? options.deleteTimeout : options.pruneTimeout;
}

/** What the inventory lists, with the order in which the part that is no longer wanted must go. */
export async function owned(ctx: Ctx): Promise<OwnedThing[]> {
  const scene = sceneOf(ctx);
  const { inventory, members, unwanted } = scene;
  const isApply = ctx.operation === "apply";
  if (isApply) await prefetchMembers(ctx);
  const ids = new Map([...inventory.listed].filter(([key]) => !isApply || !members.has(key)));
  for (const { key, id } of isApply ? unwanted.values() : []) ids.set(key, id);
  const candidates = (await readCandidates(ctx, ids)).filter(
    ({ key, live }) => inventory.listed.has(key) || (live && isOurs(scene, live)),
  );

  const follows = preferredOrder(candidates, homeKey(inventory));
  const timeout = deletionTimeout(ctx, scene);
  const named = (id: ObjectId) => ({ type: typeOf(id), name: nameOf(id) });
  return [
    // These are never deleted, except to be replaced, and `checkDelete` then looks at whose they are.
    ...(isApply ? [...members.values()].map(({ id }) => named(id)) : []),
    ...candidates.map((candidate) => ({
      ...named(candidate.id),
      needs: candidate.needs,
      follows: follows(candidate),
      immediate: unwanted.has(candidate.key),
      // The wait keeps its own time, so that a short timeout never cuts a request short.
      ...(timeout && { timeout: timeout + DEFAULT_MAX_TASK_DURATION }),
    })),
  ];
}

async function readCandidates(ctx: Ctx, ids: ReadonlyMap<string, ObjectId>): Promise<Candidate[]> {
  const scene = sceneOf(ctx);
  const { client, kinds, inventory } = scene;
  const wanted = new Map((await servedAmong(client, [...ids.values()])).map((each) => [objectKey(each.id), each]));
  scene.live.prefetch([...wanted.values()]);
  return Promise.all(
    [...ids].map(async ([key, id]) => {
      const resource = wanted.get(key)?.resource;
      const unread = (error: unknown): undefined => {
        // The order of deletion rests on this read. What stays unreadable is reported by its own deletion.
        if (!isTransient(error) || ctx.attempt > 1) return;
        scene.live.forget(key);
        throw error;
      };
      const live = resource && (await scene.live.read(resource, id).catch(unread));
      const place = (source: ObjectId): ObjectId => kinds.place(source, id.namespace || inventory.namespace);
      const needs = live ? await recordedDependencies(live, place) : [];
      if (id.namespace) needs.push(`Namespace/${id.namespace}`);
      if (resource && typeOf(id) !== id.kind) {
        needs.push(`${CRD}/${resource.plural}.${id.group}`, `APIService/${resource.version}.${id.group}`);
      }
      // The inventory's Namespace takes the inventory with it, so it goes last whatever it depends on.
      return { key, id, live, needs: key === homeKey(inventory) ? [] : needs };
    }),
  );
}

/**
 * For each object, those that go after it although it does not need them. A webhook goes first, lest it refuse the other
 * deletions once its backend is gone. A custom resource goes before the operator that may have to lift its finalizer,
 * convert it or serve it. An APIService goes before the Namespaces, whose deletion stalls while any API is unavailable.
 */
function preferredOrder(candidates: readonly Candidate[], home: string): (candidate: Candidate) => string[] {
  const isStructural = (key: string): boolean => /^(Namespace|CustomResourceDefinition|APIService)\//.test(key);
  const isBuiltIn = ({ id }: Candidate): boolean => typeOf(id) === id.kind;
  // What has an order of its own could close a cycle, and the engine might then cut the edge that matters.
  const isFree = ({ needs }: Candidate): boolean => needs.every(isStructural);
  const keys = (test: (candidate: Candidate) => boolean): string[] =>
    candidates.filter((each) => isFree(each) && !isWebhook(each.id) && test(each)).map(({ key }) => key);
  const all = keys(() => true);
  const operators = keys((each) => isBuiltIn(each) && /^(Deployment|StatefulSet|Service|.*Role)/.test(each.key));
  const namespaces = keys(({ key }) => key.startsWith("Namespace/"));
  const backed = new Set(
    candidates
      .filter(({ id, live }) => typeOf(id) === "APIService" || at(live, "spec.conversion.strategy") === "Webhook")
      .map(({ key }) => key),
  );
  const needsOperator = ({ live, needs }: Candidate): boolean =>
    Boolean(live?.metadata.finalizers?.length) || needs.some((need) => backed.has(need));

  return (candidate) => {
    const { key, id } = candidate;
    if (key === home) return [];
    if (isWebhook(id)) return [...all, home];
    if (typeOf(id) === "APIService") return [...namespaces, home];
    return !isBuiltIn(candidate) && needsOperator(candidate) ? [...operators, home] : [home];
  };
}
