import { annotation, OWNER } from "../annotations.ts";
import { isApiError } from "../client/errors.ts";
import type { KubernetesClient, Resource, StatusCause, WriteOptions } from "../client/index.ts";
import { FieldConflict } from "../errors.ts";
import { isStale } from "../failures.ts";
import { forgivableFields, LAST_APPLIED, upgradePatch } from "../merge/index.ts";
import { isSecret } from "../merge/secret.ts";
import type { KubernetesObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import { planClientSide } from "./client-side.ts";
import { HANDOVER_MANAGER, handOver, needsHandover } from "./replicas.ts";
import { strategySwitch } from "./strategy.ts";
import { managerOf, preconditions, type Step, type Write, withMetadata, writeOptions } from "./write.ts";

/**
 * Applies an object only if it does not exist, so that one that has appeared since our read is not taken over unseen.
 * The server ignores a resourceVersion when it creates, and answers 409 when an existing object has another.
 */
export async function createServerSide(
  client: KubernetesClient,
  resource: Resource,
  manifest: KubernetesObject,
  options: WriteOptions,
): Promise<KubernetesObject> {
  try {
    return await client.apply(resource, withMetadata(manifest, { resourceVersion: "1" }), { ...options, force: true });
  } catch (error) {
    // An aggregated server with storage of its own may see it differently.
    if (!isApiError(error) || !/resourceVersion (should|must) not be set/i.test(error.message)) throw error;
    return client.apply(resource, manifest, options);
  }
}

/** Has the server say what an apply would do, and judges its conflicts. */
export async function planServerSide(
  step: Step,
  live: KubernetesObject,
): Promise<Write & { predicted: KubernetesObject }> {
  const { scene, resource, manifest, member } = step;
  const { forceConflicts = false } = scene.options;
  let force = forceConflicts;
  const send = (onto: KubernetesObject, dryRun: boolean, wanted = manifest): Promise<KubernetesObject> => {
    const object = withMetadata(wanted, preconditions(step, onto, force && !forceConflicts));
    return scene.client.apply(resource, object, { ...writeOptions(step, dryRun), force });
  };

  const isUpgrade = upgradePatch(live, managerOf(scene)) !== undefined;
  const strategy = isUpgrade ? undefined : strategySwitch(step, live);
  let refusal: Error | undefined;
  const rehearsed = send(live, true).catch((error) => {
    const conflicts = isApiError(error, 409)
      ? error.causes.filter(({ reason }) => reason === "FieldManagerConflict")
      : [];
    if (conflicts.length === 0) throw error;
    refusal = judge(conflicts, live);
    force = true;
    return send(live, true);
  });
  let predicted = await rehearsed.catch(async (error) => {
    // A field that the apply will remove is still there in a dry run, and may clash with the one that replaces it.
    if (!isApiError(error, 422) || isStale(error) || !(isUpgrade || strategy)) throw error;
    return strategy ? strategy.complete(await send(live, true, strategy.rehearsal)) : live;
  });

  // Until the old manager's fields are ours, only a client-side apply shows which of them will go.
  if (isUpgrade) predicted = withoutRecord((await planClientSide(step, live)).predicted);
  const isHandover = await (isUpgrade ? dropsReplicas(step, live) : needsHandover(step, live, predicted));
  if (isHandover)
    predicted = { ...predicted, spec: { ...(predicted.spec as object), replicas: at(live, "spec.replicas") } };

  async function commit(): Promise<KubernetesObject> {
    let current = isHandover ? await handOver(step, live) : live;
    const claim = upgradePatch(current, managerOf(scene)) ?? strategy?.claim(current);
    if (claim) current = await scene.client.patch(resource, member.id, "json", claim.body, writeOptions(step));
    else if (isSecret(live) && managerOf(scene) === "kubectl" && annotation(live, LAST_APPLIED)) {
      // For this one manager the server would copy the manifest, values and all, into an annotation that it finds there.
      const metadata = { ...preconditions(step, current, true), annotations: { [LAST_APPLIED]: null } };
      current = await scene.client.patch(resource, member.id, "merge", { metadata }, writeOptions(step));
    }
    return send(current, false);
  }
  return { predicted, refusal, commit };
}

/** A client-side manager also owns the count that the server defaulted, which the upgrade then lets go of. */
function dropsReplicas(step: Step, live: KubernetesObject): Promise<boolean> {
  return needsHandover(step, live, { ...live, spec: {} });
}

function withoutRecord(object: KubernetesObject): KubernetesObject {
  const { [LAST_APPLIED]: _record, ...annotations } = object.metadata.annotations ?? {};
  return withMetadata(object, { annotations });
}

/** A field that still has the value last applied client-side is ours to change. A hand edit is not. */
function judge(conflicts: readonly StatusCause[], live: KubernetesObject): FieldConflict | undefined {
  // Who may change the owner is for the inventory policy to say, and it has.
  const forgiven = forgivableFields(live).add(`.metadata.annotations.${OWNER}`);
  const fields = conflicts
    .map(({ field = "", message = "" }) => ({
      field,
      owner: /conflict with "((?:[^"\\]|\\.)*)"/.exec(message)?.[1] ?? message,
    }))
    .filter(({ field, owner }) => owner !== HANDOVER_MANAGER && !forgiven.has(field))
    .map(({ field, owner }) => `${field} is managed by "${owner}"`);
  if (fields.length === 0) return undefined;
  const them = fields.length > 1 ? "them" : "it";
  return new FieldConflict(
    `conflict: ${fields.join(", ")}. Leave ${them} out of the manifest, or take ${them} over with forceConflicts (--force-conflicts)`,
  );
}
