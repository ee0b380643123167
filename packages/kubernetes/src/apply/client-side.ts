import { clientSidePatch, withLastApplied } from "../merge/index.ts";
import { isJsonObject, type KubernetesObject } from "../object.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import { isAutoscaled } from "./replicas.ts";
import { preconditions, type Step, type Write, withMetadata, writeOptions } from "./write.ts";

export function createClientSide(step: Step, dryRun: boolean): Promise<KubernetesObject> {
  return step.scene.client.create(step.resource, withLastApplied(step.manifest), writeOptions(step, dryRun));
}

/** Works out kubectl's three-way patch, and has the server say what it would do. */
export async function planClientSide(
  step: Step,
  live: KubernetesObject,
): Promise<Write & { predicted: KubernetesObject }> {
  const { scene, resource, manifest, member } = step;
  const patch = await clientSidePatch(manifest, live, scene.schemas, (last) => withoutPlaceholders(last, member.id));
  if (!patch) return { predicted: live, commit: async () => live };
  const { spec } = patch.body;
  if (isJsonObject(spec) && spec.replicas === null && (await isAutoscaled(step))) delete spec.replicas;

  const type = patch.contentType.includes("strategic") ? "strategic" : "merge";
  const body = withMetadata(patch.body, preconditions(step, live));
  const send = (dryRun: boolean) => scene.client.patch(resource, member.id, type, body, writeOptions(step, dryRun));
  return { predicted: await send(true), commit: () => send(false) };
}
