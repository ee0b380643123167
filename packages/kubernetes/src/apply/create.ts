import { hasChanged } from "../applier.ts";
import { isApiError } from "../client/errors.ts";
import { isDenied } from "../failures.ts";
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
    const excuse = hasChanged(ctx, member.definedBy)
      ? member.definedBy
      : isLookUp && lacking([...member.needs, ...member.after]);
    if (!excuse || !isApiError(error)) throw error;
    return excuse;
  }
}
