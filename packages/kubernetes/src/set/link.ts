import { Ref } from "@taskwright/core";
import { DEPENDS_ON, MUTATION } from "../annotations.ts";
import { CRD, objectKey, typeOf } from "../id.ts";
import type { Inventory } from "../inventory/inventory.ts";
import { compilePath } from "../jsonpath.ts";
import { isSecret } from "../merge/secret.ts";
import { isJsonObject } from "../object.ts";
import type { ObjectSpec } from "../task-type.ts";
import { checkPresence, parseDependsOn, parseMutations } from "./directives.ts";
import type { Kinds } from "./kinds.ts";
import type { Member } from "./member.ts";
import { preferOrder } from "./order.ts";

/** Reads each member's annotations into its edges, or marks it invalid. */
export async function link(members: ReadonlyMap<string, Member>, kinds: Kinds, inventory: Inventory): Promise<void> {
  for (const member of members.values()) {
    try {
      await linkOne(member, kinds, inventory, (key) => members.has(key) || inventory.listed.has(key));
    } catch (error) {
      member.invalid = (error as Error).message;
    }
    const home = member.id.namespace && `Namespace/${member.id.namespace}`;
    member.needs = [...member.dependsOn, home, member.definedBy].filter((key): key is string => Boolean(key));
    for (const key of member.dependsOn) {
      const target = members.get(key);
      if (target) target.awaited = true;
    }
  }
  preferOrder(members);
}

async function linkOne(member: Member, kinds: Kinds, inventory: Inventory, isKnown: (key: string) => boolean) {
  const { declared, id, key, task } = member;
  const { outputs = {}, wait = false } = task.spec as unknown as ObjectSpec;
  if (key === inventory.key) throw new Error("has the name of the inventory; give one of them another");
  checkPresence(declared);
  checkSecret(member);

  const mutations = await parseMutations(declared, (source) =>
    kinds.place(source, id.namespace || inventory.namespace),
  );
  const named = {
    [DEPENDS_ON]: parseDependsOn(declared).map(objectKey),
    [MUTATION]: mutations.map(({ source }) => objectKey(source)),
  };
  for (const [annotation, keys] of Object.entries(named)) {
    if (keys.includes(key)) throw new Error(`${annotation} names the object itself`);
    const stray = keys.find((each) => !isKnown(each));
    if (stray) throw new Error(`${annotation} names ${stray}, which is neither declared nor in the inventory`);
  }
  const queries = Object.entries(outputs).map(async ([name, path]) => [name, await compilePath(path)] as const);
  member.outputs = new Map(await Promise.all(queries));
  member.mutations = mutations;
  member.dependsOn = [...new Set(Object.values(named).flat())];
  member.awaited ||= wait || typeOf(id) === CRD;
}

/** The server would quote the value in its refusal, in Go's own notation. */
function checkSecret({ declared }: Member): void {
  for (const field of isSecret(declared) ? ["data", "stringData"] : []) {
    const values = declared[field] ?? {};
    if (values instanceof Ref) continue;
    if (!isJsonObject(values)) throw new Error(`${field} must be a mapping`);
    for (const [name, value] of Object.entries(values)) {
      // With no space after the colon, YAML makes the value part of the key.
      if (name.includes(":")) throw new Error(`a key in ${field} holds a colon; is the space after it missing?`);
      if (value === null || value === undefined || value instanceof Ref) continue;
      const place = `${field}[${JSON.stringify(name)}]`;
      if (typeof value !== "string") throw new Error(`${place} must be a string; put it in quotes`);
      if (field === "data" && !isBase64(value))
        throw new Error(`${place} is not base64; encode it, or move it to stringData`);
    }
  }
}

function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}

/** Marks the members that are in a cycle, or behind one, as invalid, and takes away their edges. */
export function cutCycles(members: ReadonlyMap<string, Member>): void {
  const edges = [...members.values()].flatMap((member) =>
    [...new Set(member.needs)].filter((need) => members.has(need)).map((need) => ({ need, member })),
  );
  const dependents = Map.groupBy(edges, ({ need }) => need);
  const waiting = new Map([...Map.groupBy(edges, ({ member }) => member)].map(([member, own]) => [member, own.length]));
  const free = [...members.values()].filter((member) => !waiting.has(member));
  for (const { key } of free) {
    for (const { member } of dependents.get(key) ?? []) {
      waiting.set(member, (waiting.get(member) ?? 0) - 1);
      if (waiting.get(member) === 0) free.push(member);
    }
  }
  for (const [member, count] of waiting) {
    if (count > 0) Object.assign(member, { invalid: "its dependencies form a cycle", needs: [], after: [] });
  }
}
