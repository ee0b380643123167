import { InventoryError } from "../errors.ts";
import { type ObjectId, objectKey } from "../id.ts";
import type { KubernetesObject } from "../object.ts";

/** What an inventory ConfigMap holds. docs/kubernetes.md describes the format. */
export interface Contents {
  /** By task key. */
  readonly listed: ReadonlyMap<string, ObjectId>;
  readonly proofs: ReadonlyMap<string, string>;
}

export interface Encoded {
  readonly data: Record<string, string>;
  readonly binaryData: Record<string, string | null>;
}

export const PROOF_BYTES = 16;
const VERSION = 1;
const RECORD = "taskwright.json";
const PROOFS = "taskwright.proofs";
const MAX_BYTES = 2 ** 20;
const NO_PROOF = "00".repeat(PROOF_BYTES);
const ENTRY = /^([^_]*)_(.+)_([^_]*)_([^_]+)$/;
const TYPE = /^[a-z\d.-]*\/[a-z][a-z\d-]*$/i;

function entryOf({ namespace, name, group, kind }: ObjectId): string {
  return [namespace, group === "rbac.authorization.k8s.io" ? name.replaceAll(":", "__") : name, group, kind].join("_");
}

/** Whether cli-utils can read the object's entry. One entry that it cannot read spoils the whole inventory for it. */
function isPortable(id: ObjectId): boolean {
  return !id.name.includes("_") && /^[\w.-]{1,253}$/.test(entryOf(id));
}

/** Where the inventory keeps an object, for a person who wants to take it out. */
export function describeEntry(id: ObjectId): string {
  return isPortable(id) ? `the key ${entryOf(id)}` : `it from ${RECORD}`;
}

export function decode(configMap: KubernetesObject): Contents {
  const { data, binaryData } = configMap as Partial<Encoded>;
  const damaged = (why: string): InventoryError =>
    new InventoryError(`the inventory ${configMap.metadata.namespace}/${configMap.metadata.name} ${why}`);

  const ids = Object.keys(data ?? {}).map((entry): ObjectId => {
    const [, namespace = "", name, group = "", kind] = ENTRY.exec(entry) ?? [];
    if (!name || !kind || !TYPE.test(`${group}/${kind}`)) {
      throw damaged(`is damaged: its key ${entry} is not NAMESPACE_NAME_GROUP_KIND`);
    }
    return { group, kind, namespace, name: name.replaceAll("__", ":") };
  });
  const record = readRecord(binaryData?.[RECORD]);
  if (Number(record?.version) > VERSION) throw damaged(`has format ${record?.version}, which needs a newer Taskwright`);
  if (record?.version !== VERSION || !Array.isArray(record.objects) || !record.objects.every(isId)) {
    throw damaged(`is damaged: its ${RECORD} cannot be read`);
  }

  const listed = new Map([...ids, ...record.objects].map((id) => [objectKey(id), id]));
  // A proof holds for one object alone, so one that has slipped to another key only fails to prove anything.
  const proofs = Buffer.from(binaryData?.[PROOFS] ?? "", "base64");
  const proofAt = (index: number): string => proofs.toString("hex", index * PROOF_BYTES, (index + 1) * PROOF_BYTES);
  return { listed, proofs: new Map([...listed.keys()].sort().map((key, index) => [key, proofAt(index) || NO_PROOF])) };
}

function readRecord(base64: string | null | undefined): { version?: unknown; objects?: unknown } | undefined {
  try {
    return base64 ? JSON.parse(Buffer.from(base64, "base64").toString()) : { version: VERSION, objects: [] };
  } catch {
    return undefined;
  }
}

function isId(value: unknown): value is ObjectId {
  const { group, kind, namespace, name } = Object(value);
  const isText = [group, kind, namespace, name].every((part) => typeof part === "string");
  return isText && TYPE.test(`${group}/${kind}`) && name !== "" && !`${namespace}${name}`.includes("/");
}

export function encode({ listed, proofs }: Contents): Encoded {
  const ids = [...listed.values()];
  const record = JSON.stringify({ version: VERSION, objects: ids.filter((id) => !isPortable(id)) });
  const hasRoom = checkFits(ids) >= ids.length * PROOF_BYTES;
  const digests = hasRoom ? [...listed.keys()].sort().map((key) => proofs.get(key) ?? NO_PROOF) : [];
  return {
    data: Object.fromEntries(ids.filter(isPortable).map((id) => [entryOf(id), ""])),
    binaryData: {
      [RECORD]: Buffer.from(record).toString("base64"),
      [PROOFS]: Buffer.from(digests.join(""), "hex").toString("base64") || null,
    },
  };
}

/** Throws unless one ConfigMap can list all of these. It gives the number of bytes to spare. */
export function checkFits(ids: readonly ObjectId[]): number {
  const entries = new Set(ids.map((id) => (isPortable(id) ? entryOf(id) : JSON.stringify(id))));
  let spare = MAX_BYTES;
  for (const entry of entries) spare -= Buffer.byteLength(entry) + '"":"",'.length;
  if (spare >= 0) return spare;
  throw new InventoryError(
    `the inventory would list ${entries.size} objects, old and new, which is more than fits in its 1 MiB. Split the set`,
  );
}
