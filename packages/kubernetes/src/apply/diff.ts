import { isDeepStrictEqual } from "node:util";
import { type Change, containsUnknown, TryAgainLater } from "@taskwright/core";
import { annotation, UPDATES } from "../annotations.ts";
import { type Ctx, hasChanged, memberOf, sceneOf } from "../applier.ts";
import { isApiError } from "../client/errors.ts";
import { isDenied, isStale } from "../failures.ts";
import { parseJson, stringifyJson } from "../json.ts";
import type { KubernetesObject } from "../object.ts";
import { holdsRef } from "../set/order.ts";
import { creationChanges, flagSecrets, localChanges, serverChanges } from "./changes.ts";
import { planClientSide } from "./client-side.ts";
import { checkNamespace, create, validateCreation } from "./create.ts";
import { resourceOf } from "./find.ts";
import type { Found } from "./found.ts";
import { immutableChanges } from "./immutable.ts";
import { cleaned, filter, mutated, withOwner } from "./pipeline.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import { proofOf } from "./proof.ts";
import { planServerSide } from "./server-side.ts";
import { managerOf, needsClientSide, type Step, type Write } from "./write.ts";

interface Compared {
  readonly key: string;
  readonly planned: { readonly object?: unknown };
  readonly actual: Found | undefined;
}

/** Takes the manifest through the pipeline, and finds what applying it would change. It leaves the write for `render`. */
export async function diff(ctx: Ctx, { key, planned, actual }: Compared): Promise<Change[]> {
  const scene = sceneOf(ctx);
  const member = memberOf(ctx, key);
  const live = actual?.live;
  const mayWrite = ctx.mayWrite(key);
  const declared = cleaned(planned.object as KubernetesObject, member);
  member.write = undefined;
  if (mayWrite) await filter(ctx, member, declared, live);
  if (live && annotation(declared, UPDATES) === "ignore") return [];

  const result = withoutPlaceholders(await mutated(ctx, member, declared, live), member.id);
  // Under a read-only lifecycle the object need not be ours, and we may have no right even to rehearse a write.
  if (!mayWrite) return live ? flagSecrets(result, localChanges(result, live)) : [];
  const manifest = withOwner(result, scene.inventory.id);
  const resource = await resourceOf(ctx, member);
  const step = resource && !containsUnknown(manifest) ? { ctx, scene, member, resource, manifest } : undefined;
  member.manifest = manifest;

  if (live) return flagSecrets(manifest, step ? await diffUpdate(step, live) : localChanges(manifest, live));
  if (step) member.write = { commit: () => (member.createdEarly ? completeEarly(step) : create(step, false)) };
  if (ctx.dryRun && scene.options.serverValidation) {
    const lacking = step
      ? await validateCreation(step)
      : resource
        ? "what it refers to"
        : (member.definedBy ?? "its kind");
    if (lacking) ctx.warn(`would be created, but is unverified: the server needs ${lacking} first`);
  } else if (ctx.dryRun && step) await checkNamespace(step);
  return flagSecrets(manifest, creationChanges(manifest, scene.options.fullDiff ?? false));
}

export async function checkChanges(ctx: Ctx, { key }: { key: string }): Promise<void> {
  const refusal = memberOf(ctx, key).write?.refusal;
  if (refusal) throw refusal;
}

async function diffUpdate(step: Step, live: KubernetesObject): Promise<Change[]> {
  const { ctx, scene, member, manifest } = step;
  const { deletionTimestamp, finalizers } = live.metadata;
  if (deletionTimestamp) {
    if (ctx.dryRun) return [{ path: ["metadata", "deletionTimestamp"], before: deletionTimestamp }];
    const held = finalizers?.length ? `, held by ${finalizers.join(", ")}` : "";
    throw new TryAgainLater(`it is being deleted${held}, and can be created again once it is gone`);
  }
  const proof = proofFor(step, live);
  if (proof && proof === scene.inventory.proofs.get(member.key)) return [];

  try {
    const write = await planUpdate(step, live);
    const changes = serverChanges(live, write.predicted, managerOf(scene));
    if (changes.length === 0) member.proof = proof;
    else member.write = write;
    return changes;
  } catch (error) {
    if (!ctx.dryRun || !isApiError(error) || isStale(error)) return immutableChanges(step, live, error);
    if (isDenied(error))
      ctx.warn("compared without the server, which needs the right to patch it; removals do not show");
    // The server still has the schema that this run would replace.
    else if (!hasChanged(ctx, member.definedBy)) return immutableChanges(step, live, error);
    return localChanges(manifest, live);
  }
}

async function planUpdate(step: Step, live: KubernetesObject): Promise<Write & { predicted: KubernetesObject }> {
  if (step.scene.options.serverSide === false) return planClientSide(step, live);
  const fallBack = (error: unknown) =>
    needsClientSide(step, error) ? planClientSide(step, live) : Promise.reject(error);
  const write = await planServerSide(step, live).catch(fallBack);
  return { ...write, commit: () => write.commit().catch(async (error) => (await fallBack(error)).commit()) };
}

/** Applies the whole manifest of the Namespace that was created bare. */
async function completeEarly(step: Step): Promise<KubernetesObject> {
  const early = step.member.createdEarly;
  if (early && step.ctx.attempt === 1 && isSameManifest(early.manifest, step.manifest)) return early.live;
  const live = await step.scene.client.get(step.resource, step.member.id, { signal: step.ctx.signal });
  return live ? (await planUpdate(step, live)).commit() : create(step, false);
}

function isSameManifest(...manifests: KubernetesObject[]): boolean {
  const [first, second] = manifests.map((each) => parseJson(stringifyJson(each)));
  return isDeepStrictEqual(first, second);
}

export function proofFor(
  { scene, member, manifest }: Omit<Step, "resource" | "ctx">,
  live: KubernetesObject,
): string | undefined {
  const guarded = member.mutations.length > 0 || Boolean(scene.options.mutators?.length) || holdsRef(member.declared);
  return proofOf(manifest, live, {
    manager: managerOf(scene),
    serverSide: scene.options.serverSide !== false,
    guarded,
  });
}
