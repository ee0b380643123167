import { type Doomed, type Owned, Skip } from "@taskwright/core";
import type { Ec2Context } from "../ec2/cloud.ts";
import { GONE, tolerate } from "../ec2/errors.ts";
import type { Tagged } from "../ec2/kind.ts";
import type { AnyResource, AnySpec, Found } from "./definition.ts";
import { theOne } from "./find.ts";
import { TASK, tagOf } from "./marks.ts";

export async function owned(resource: AnyResource, ctx: Ec2Context): Promise<Owned<Found<Tagged>>[]> {
  const { cloud } = ctx.services;
  const table = cloud.table(resource.kind);
  const prefix = `${resource.type}/`;
  const things = (await table.ours()).map(async (raw) => {
    const key = tagOf(raw, TASK);
    if (!key?.startsWith(prefix)) return [];
    const needs = await cloud.keysOf((await resource.needs?.(raw, ctx)) ?? []);
    return { name: key.slice(prefix.length), state: { id: table.idOf(raw), raw }, needs };
  });
  return (await Promise.all(things)).flat();
}

export async function checkDelete(
  resource: AnyResource,
  ctx: Ec2Context,
  task: Doomed<AnySpec, Found<Tagged>>,
): Promise<void> {
  const table = ctx.services.cloud.table(resource.kind);
  const { id } = task.actual;
  theOne(table, await table.named(task.key));
  if (ctx.services.cloud.shared.has(id)) throw new Skip(`kept, since the config names ${id} as shared`);
  await resource.checkDelete?.(ctx, task);
}

export async function remove(resource: AnyResource, ctx: Ec2Context, id: string): Promise<void> {
  const table = ctx.services.cloud.table(resource.kind);
  const raw = await table.byId(id, true);
  if (!raw) return;
  if (!table.isOurs(raw)) throw new Skip(`kept, since ${id} is no longer marked as ours`);

  const { fate } = resource.kind;
  if (fate?.(raw) !== "dying") {
    const begun = table.writing(id, () => resource.delete(ctx, { id, raw })).then(() => true);
    if (!(await tolerate(GONE, begun)) || !fate) return table.deleted(id);
  }
  table.dying(id);
  await ctx.wait(
    `the deletion of ${id}`,
    table.until(id, (now) => !now, ctx.signal),
  );
}
