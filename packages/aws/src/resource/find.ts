import {
  type Change,
  type Desired,
  diffFields,
  diffValues,
  isUnknown,
  type Observed,
  TryAgainLater,
} from "@taskwright/core";
import type { Ec2Context } from "../ec2/cloud.ts";
import type { Tagged } from "../ec2/kind.ts";
import type { Table } from "../ec2/table.ts";
import type { AnyResource, AnySpec, AnyState } from "./definition.ts";
import { checkFormat, PREFIX, tagsOf } from "./marks.ts";
import type { WantedTags } from "./tags.ts";

export function isShared({ planned }: Desired<AnySpec>): boolean {
  return planned.id !== undefined;
}

export async function find(
  resource: AnyResource,
  ctx: Ec2Context,
  task: Desired<AnySpec>,
): Promise<AnyState | undefined> {
  const table = ctx.services.cloud.table(resource.kind);
  const fresh = ctx.attempt > 1;
  let raw: Tagged | undefined;
  if (isShared(task)) {
    const id = task.spec.id as string;
    ctx.services.cloud.shared.add(id);
    raw = await table.byId(id, fresh);
  } else raw = theOne(table, await table.named(task.key, fresh));
  if (!raw) return undefined;

  const id = table.idOf(raw);
  if (table.isUnseen(id)) throw new TryAgainLater(`EC2 does not show ${id} yet`);
  if (resource.kind.fate?.(raw) !== "dying") return stateOf(resource, ctx, task, raw);
  if (ctx.dryRun || isShared(task)) return undefined;
  throw new TryAgainLater(`${id} is still being deleted`);
}

/** The resource that carries a task's mark. */
export function theOne(table: Table<Tagged>, matches: readonly Tagged[]): Tagged | undefined {
  for (const raw of matches) checkFormat(table.idOf(raw), raw);
  const living = matches.filter((raw) => !table.kind.fate?.(raw));
  if (living.length <= 1) return living[0] ?? matches[0];
  const ids = living.map((raw) => table.idOf(raw)).sort();
  throw new Error(`${ids.join(" and ")} both carry its tags. Delete all but one, or remove their ${PREFIX} tags`);
}

export async function stateOf(
  resource: AnyResource,
  ctx: Ec2Context,
  task: Desired<AnySpec>,
  raw: Tagged,
): Promise<AnyState> {
  return { ...(await resource.read(raw, task, ctx)), id: resource.kind.id(raw) as string, raw, tags: tagsOf(raw) };
}

/** The user's tags, with a `Name` for the console and the type's own marks. */
export function wantedTags(
  { marks }: AnyResource,
  { configName }: Ec2Context,
  name: string,
  spec: AnySpec,
): WantedTags {
  const own = Object.entries(marks?.(spec) ?? {}).map(([mark, value]) => [PREFIX + mark, value]);
  return { Name: `${configName}-${name}`.slice(0, 256), ...(spec.tags as WantedTags), ...Object.fromEntries(own) };
}

export async function diff(
  resource: AnyResource,
  ctx: Ec2Context,
  task: Observed<AnySpec, AnyState | undefined>,
): Promise<Change[]> {
  const { planned, actual } = task;
  const compared = diffFields(resource.spec, planned, actual);
  const changes = (await resource.diff?.(compared, task, ctx)) ?? compared;
  const asWritten = isShared(task) || !actual || isUnknown(planned.tags);
  const tags = asWritten ? planned.tags : wantedTags(resource, ctx, task.name, { ...task.known, tags: planned.tags });
  const all = [...changes, ...diffValues(actual?.tags, tags, {}, ["tags"])];
  if (!isShared(task)) return all;

  // A default is not something that the user asked of a shared resource, and nothing could replace one.
  const written = ctx.tasks.get(task.key)?.spec ?? {};
  return all.filter(({ path }) => written[path[0] as string] !== undefined).map(({ immutable, ...change }) => change);
}
