import { randomUUID } from "node:crypto";
import { type Changed, defineService, type Observed, TryAgainLater } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { codeOf, mayHaveWorked } from "../ec2/errors.ts";
import type { Tagged } from "../ec2/kind.ts";
import type { AnyResource, AnySpec, AnyState } from "./definition.ts";
import { diff, stateOf, wantedTags } from "./find.ts";
import { ownershipTags, TASK, tagList } from "./marks.ts";
import { initialTags, writeTags } from "./tags.ts";

/** How long a resource whose creation went unanswered is looked for, before it is taken not to exist. */
const LOOK_FOR = 30_000;

/** The creations under way, by task key. A token is random, since EC2 remembers one after its resource is deleted. */
const creations = defineService("creations", () => new Map<string, { token: string; unsureUntil: number }>());

type Task = Changed<AnySpec, AnyState>;

/** Creates or updates. It gives the new state only where that needs no read. */
export async function write(resource: AnyResource, ctx: Ec2Context, task: Task): Promise<AnyState | undefined> {
  const table = ctx.services.cloud.table(resource.kind);
  let { actual, changes } = task;
  if (!actual) {
    const raw = await create(resource, ctx, task);
    table.created(raw);
    actual = await stateOf(resource, ctx, task, raw);
    changes = resource.updateAfterCreate ? await diff(resource, ctx, { ...task, actual }) : [];
    if (changes.length === 0) return actual;
  }

  const { id, raw } = actual;
  const changed = (...fields: PropertyKey[]): boolean => changes.some(({ path }) => fields.includes(path[0] as string));
  const update = { ...task, actual, changes, changed };
  await table.writing(id, async () => {
    if (changed("tags")) await writeTags(ctx, id, raw, wantedTags(resource, ctx, task.name, task.spec));
    if (changes.some(({ path }) => path[0] !== "tags")) await resource.update?.(ctx, update);
  });
  return undefined;
}

async function create(resource: AnyResource, ctx: Ec2Context, task: Task): Promise<Tagged> {
  const { key, name, spec } = task;
  const underWay = ctx.resolve(creations);
  const creation = underWay.get(key) ?? { token: randomUUID(), unsureUntil: 0 };
  underWay.set(key, creation);
  const unsure = Date.now() < creation.unsureUntil;
  const lookAgain = "its creation went unanswered, and may yet show up";
  if (unsure && !resource.repeatable) throw new TryAgainLater(lookAgain);

  const marks = ownershipTags(ctx.services.cloud.owner, key);
  const Tags = tagList({ ...initialTags(wantedTags(resource, ctx, name, spec)), ...marks });
  const TagSpecifications = [{ ResourceType: resource.kind.resourceType, Tags }];
  try {
    const raw = await resource.create(ctx, { ...task, TagSpecifications, ClientToken: creation.token });
    if (!raw || !resource.kind.id(raw)) throw new Error("EC2's reply does not say what was created");
    underWay.delete(key);
    return { ...raw, Tags };
  } catch (error) {
    if (mayHaveWorked(error)) creation.unsureUntil = Date.now() + LOOK_FOR;
    throw unsure && /Conflict|Duplicate|AlreadyExists/.test(codeOf(error)) ? new TryAgainLater(lookAgain) : error;
  }
}

export async function rename(
  { kind }: AnyResource,
  ctx: Ec2Context,
  { key, actual }: Observed<AnySpec, AnyState>,
): Promise<void> {
  const table = ctx.services.cloud.table(kind);
  const { id } = actual;
  await table.writing(id, () => ec2(ctx, "CreateTags", { Resources: [id], Tags: tagList({ [TASK]: key }) }));
  table.index(key, id);
}
