import { type Secret, secret } from "@taskwright/core";
import type { Resource } from "../client/index.ts";
import { asText } from "../jsonpath.ts";
import type { KubernetesObject } from "../object.ts";
import { isSecretField } from "../scrub.ts";
import type { Member } from "../set/member.ts";

/** The observed state of an object's task. */
export interface Found {
  readonly resource: Resource;
  readonly live: KubernetesObject;
  readonly uid: string;
  readonly generation: number | undefined;
  /** The values of its further outputs. */
  readonly fields: Readonly<Record<string, string | Secret | undefined>>;
}

export function found(resource: Resource, live: KubernetesObject, member?: Member): Found {
  const fields = [...(member?.outputs ?? [])].map(([name, query]) => {
    const [match, another] = query(live);
    if (another) throw new Error(`the path of the output ${name} matches more than one field`);
    if (!match || match.value === null) return [name, undefined];
    return [name, isSecretField(live, match.path[0]) ? secret(asText(match.value)) : asText(match.value)];
  });
  const { uid = "", generation } = live.metadata;
  return { resource, live, uid, generation, fields: Object.fromEntries(fields) };
}
