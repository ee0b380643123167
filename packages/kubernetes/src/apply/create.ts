import { hasChanged } from "../applier.ts";
import { isApiError } from "../client/errors.ts";
import { isDenied } from "../failures.ts";
import { parseObjectKey } from "../id.ts";
import { NAMESPACES } from "../inventory/stored.ts";
import type { KubernetesObject } from "../object.ts";
import { createClientSide } from "./client-side.ts";
import { createServerSide } from "./server-side.ts";
import { needsClientSide, type Step, writeOptions } from "./write.ts";

export async function create(step: Step, dryRun: boolean): Promise<KubernetesObject> {
  const { client, options } = step.scene;
  if (options.serverSide === false) return createClientSide(step, dryRun);
  return createServerSide(client, step.resource, step.manifest, writeOptions(step, dryRun)).catch((error) => {
    if (!needsClientSide(step, error)) throw error;
    return createClientSide(step, dryRun);
  });
}

/** Has a dry run that does not ask the server still say that a creation would find no Namespace. */
export async function checkNamespace({ ctx, scene, member }: Step): Promise<void> {
  const { namespace } = member.id;
  const key = `Namespace/${namespace}`;
  if (!namespace || namespace === scene.inventory.namespace || scene.members.has(key)) return;
  if (await scene.live.read(NAMESPACES, parseObjectKey(key)).catch(() => true)) return;
  ctx.warn(`an apply would fail: the namespace ${namespace} does not exist. Create it, or declare it with the rest`);
}

/** Has the server validate a creation. It gives the key of what the server would need first, if it cannot. */
export async function validateCreation(step: Step): Promise<string | undefined> {
  const { ctx, member, scene, resource } = step;
  const lacking = (keys: readonly string[]) => keys.find((key) => ctx.outcome(key)?.status === "created");
  const home = lacking([`Namespace/${member.id.namespace}`]);
  // An object that exists is being replaced, and its successor has been validated.
  if (home || (await scene.live.read(resource, member.id))) return home;
  try {
    await create(step, true);
    return undefined;
  } catch (error) {
    const isLookUp = isApiError(error, 403, 404) && !isDenied(error);
    // Admission does not read a Pod's configuration, so that a new one explains no refusal.
    const admitted = member.after.filter((key) => !/^(ConfigMap|Secret)\//.test(key));
    const excuse = hasChanged(ctx, member.definedBy)
      ? member.definedBy
      : isLookUp && lacking([...member.needs, ...admitted]);
    if (!excuse || !isApiError(error)) throw error;
    return excuse;
  }
}
