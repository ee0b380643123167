import { createHash } from "node:crypto";
import { type Field, type StalePart, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import type { Tagged } from "../ec2/kind.ts";
import { PREFIX, type Tags, tagList, tagOf, tagsOf } from "./marks.ts";

/** Lists the keys of the user's tags that we added, as digests, since the keys themselves would not fit in a value. */
const ADDED = "taskwright:tags";
const DIGEST_LENGTH = 6;
const MOST_USER_TAGS = 40;
const MOST_TAGS = 50;

/** Tags as a spec gives them. `null` removes one, whoever added it. */
export type WantedTags = Record<string, string | null>;

export const tagsSchema: Field<WantedTags | undefined, WantedTags | undefined> = z
  .record(z.string(), z.string().max(256).nullable())
  .superRefine((tags, { addIssue }) => {
    const keys = Object.keys(tags);
    if (keys.length > MOST_USER_TAGS) addIssue(`at most ${MOST_USER_TAGS} fit beside our own`);
    for (const key of keys) {
      if (key === "" || key.length > 128) addIssue(`a key has 1 to 128 characters, unlike "${key}"`);
      if (/^(aws|taskwright):/i.test(key)) addIssue(`the prefix of "${key}" is reserved`);
    }
  })
  .optional();

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, DIGEST_LENGTH);
}

/** `Name` and our own tags are always wanted, so they need no record. */
function isRecorded(key: string): boolean {
  return key !== "Name" && !key.startsWith(PREFIX);
}

function record(keys: readonly string[]): string {
  return [...new Set(keys.filter(isRecorded).map(digest))].sort().join("");
}

function addedKeys(raw: Tagged): string[] {
  const digests = new Set(tagOf(raw, ADDED)?.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")));
  return digests.size === 0
    ? []
    : Object.keys(tagsOf(raw)).filter((key) => isRecorded(key) && digests.has(digest(key)));
}

function withValues(wanted: WantedTags): Tags {
  return Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== null)) as Tags;
}

/** The tags of a new resource, with the record of them. */
export function initialTags(wanted: WantedTags): Tags {
  const tags = withValues(wanted);
  const added = record(Object.keys(tags));
  return added ? { ...tags, [ADDED]: added } : tags;
}

/** Throws unless a resource has room for these keys too. EC2 does not count its own. */
export function checkRoom(id: string, raw: Tagged, keys: readonly string[]): void {
  const all = new Set([...Object.keys(tagsOf(raw)), ...keys].filter((key) => !key.startsWith("aws:")));
  if (all.size > MOST_TAGS) throw new Error(`${id} would have ${all.size} tags, and EC2 allows ${MOST_TAGS}`);
}

/** The writes that give a resource the wanted tags. A tag and the record of it go in one call. */
export function planTags(id: string, raw: Tagged, wanted: WantedTags): { set: Tags; remove: string[] } {
  const live = tagsOf(raw);
  const remove = Object.keys(wanted).filter((key) => wanted[key] === null && Object.hasOwn(live, key));
  const set = Object.fromEntries(Object.entries(withValues(wanted)).filter(([key, value]) => live[key] !== value));
  const added = record([...addedKeys(raw).filter((key) => !remove.includes(key)), ...Object.keys(set)]);
  if (added.length > 256) throw new Error(`too many tags of ${id} change at once. Drop the old ones first`);
  if (added && added !== live[ADDED]) set[ADDED] = added;
  if (!added && ADDED in live) remove.push(ADDED);
  checkRoom(id, { Tags: raw.Tags?.filter(({ Key = "" }) => !remove.includes(Key)) }, Object.keys(set));
  return { set, remove };
}

export async function writeTags(ctx: Ec2Context, id: string, raw: Tagged, wanted: WantedTags): Promise<void> {
  const { set, remove } = planTags(id, raw, wanted);
  if (remove.length > 0) await ec2(ctx, "DeleteTags", { Resources: [id], Tags: remove.map((Key) => ({ Key })) });
  if (Object.keys(set).length > 0) await ec2(ctx, "CreateTags", { Resources: [id], Tags: tagList(set) });
}

/** The tags that we added and that are no longer wanted. They are one part, since they share one record. */
export function staleTags(id: string, raw: Tagged, wanted: WantedTags): StalePart[] {
  const stale = addedKeys(raw).filter((key) => !Object.hasOwn(wanted, key));
  if (stale.length === 0) return [];
  // By then the update has been made, so the record is worked out from that and not from a read that may lag.
  const { set, remove } = planTags(id, raw, wanted);
  const updated = Object.entries({ ...tagsOf(raw), ...set }).filter(([key]) => !remove.includes(key));
  const dropped = Object.fromEntries(stale.map((key) => [key, null]));
  return [
    {
      part: `${stale.length === 1 ? "tag" : "tags"} ${stale.sort().join(", ")}`,
      delete: (ctx) => writeTags(ctx as Ec2Context, id, { Tags: tagList(Object.fromEntries(updated)) }, dropped),
    },
  ];
}
