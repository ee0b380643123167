import { Task } from "@taskwright/core";
import { declaredParents, type Host } from "../path-task.ts";
import { declaredOwners } from "../permissions.ts";
import { unitPath } from "./unit-files.ts";
import { relationsOf } from "./watch.ts";

/** The keys of the tasks that a service runs after. */
export function serviceFollows(ctx: Host, { name, key }: { name: string; key: string }): string[] {
  const { requires, follows, owner, group } = relationsOf(ctx, key);
  const guessed = follows.filter((each) => !waitsFor(ctx, each, key, new Set()));
  return [...requires, ...guessed, ...declaredOwners(ctx, { owner, group }), ...declaredParents(ctx, unitPath(name))];
}

function waitsFor(ctx: Host, from: string, to: string, seen: Set<string>): boolean {
  if (seen.has(from)) return false;
  seen.add(from);
  const { dependsOn, after } = ctx.tasks.get(from)?.options ?? {};
  const needs = [dependsOn, after].flat().map((need) => (need instanceof Task ? need.key : need));
  return needs.some((need) => need === to || (typeof need === "string" && waitsFor(ctx, need, to, seen)));
}
