import { containsUnknown, isUnknown, UNKNOWN } from "@taskwright/core";
import { type Ctx, hasChanged, memberOf, sceneOf } from "../applier.ts";
import { objectKey } from "../id.ts";
import { asText } from "../jsonpath.ts";
import { type JsonObject, type KubernetesObject, setField } from "../object.ts";
import { isSecretField } from "../scrub.ts";
import type { Mutation } from "../set/directives.ts";
import type { Member } from "../set/member.ts";
import { resourceOf } from "./find.ts";

/** Carries out the object's apply-time-mutation annotation, in place. */
export async function mutate(ctx: Ctx, { mutations }: Member, object: KubernetesObject): Promise<void> {
  for (const mutation of mutations) {
    const { targetPath, findTarget, token } = mutation;
    const [target, ...others] = findTarget(object);
    if (!target?.path.length || others.length > 0) {
      if (containsUnknown(object)) continue;
      throw new Error(
        `the targetPath ${targetPath} must match one field, and matches ${target ? others.length + 1 : 0}`,
      );
    }
    let value = await sourceValue(ctx, mutation);
    if (token !== undefined && !isUnknown(value)) {
      const text = asText(value);
      if (typeof target.value === "string") value = target.value.replaceAll(token, () => text);
      else if (isUnknown(target.value)) continue;
      else throw new Error(`the targetPath ${targetPath} must hold a string, since the mutation has a token`);
    }
    const parent = target.path.slice(0, -1).reduce((holder, step) => holder[step] as JsonObject, object as JsonObject);
    setField(parent, String(target.path.at(-1)), value);
  }
}

async function sourceValue(ctx: Ctx, { source, sourcePath, findSource }: Mutation): Promise<unknown> {
  const member = memberOf(ctx, objectKey(source));
  const isPredicted = ctx.dryRun && hasChanged(ctx, member.key);
  const resource = isPredicted ? undefined : await resourceOf(ctx, member);
  const object = resource ? await sceneOf(ctx).live.read(resource, source) : member.write?.predicted;
  const matches = object ? findSource(object) : [];
  const [match] = matches;
  // What a controller reports may change with the source, or may be yet to come.
  if (ctx.dryRun && (!match || (isPredicted && match.path[0] === "status"))) return UNKNOWN;
  if (!object) throw new Error(`the source of a mutation, ${member.key}, does not exist`);
  if (!match || matches.length > 1) {
    throw new Error(
      `the sourcePath ${sourcePath} must match one field of ${member.key}, and matches ${matches.length}`,
    );
  }
  if (isSecretField(object, match.path[0])) ctx.conceal(match.value);
  return match.value;
}
