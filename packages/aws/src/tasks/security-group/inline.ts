import type { SecurityGroup as RawGroup, SecurityGroupRule as RawRule } from "@aws-sdk/client-ec2";
import {
  type Change,
  diffValues,
  isUnknown,
  MASKED,
  type Observed,
  type StalePart,
  TryAgainLater,
  z,
} from "@taskwright/core";
import { type Ec2Context, ec2 } from "../../ec2/cloud.ts";
import { codeOf, tolerate } from "../../ec2/errors.ts";
import type { Found, Update } from "../../resource/definition.ts";
import { checkFormat, ownershipTags, tagList } from "../../resource/marks.ts";
import { isDefaultEgress } from "./default-egress.ts";
import {
  authorize,
  checkAbandoned,
  claim,
  claimant,
  directionOf,
  labelOfRaw,
  liveRules,
  revoke,
  SUFFIX,
} from "./live-rules.ts";
import {
  type Direction,
  fromPermission,
  fromRawRule,
  labelOf,
  PEERS,
  problemWith,
  type Rule,
  ruleFields,
  toPermission,
} from "./rule.ts";

export const DIRECTIONS = ["ingress", "egress"] as const;

const inlineRule = z
  .strictObject({ ...ruleFields, /** The peer is the group itself. */ self: z.literal(true).optional() })
  .superRefine((rule, { addIssue }) => {
    const problem = problemWith(rule, [...PEERS, "self"]);
    if (problem) addIssue(problem);
  });

type InlineRule = z.output<typeof inlineRule>;
type Spec = Record<Direction, InlineRule[]>;
type Task = Observed<Spec, Found<RawGroup>>;

export const inlineRules: z.ZodType<InlineRule[], z.input<typeof inlineRule>[] | undefined> = z
  .array(inlineRule)
  .superRefine((rules, { addIssue }) => {
    const labels = rules.map((rule) => labelOf("ingress", rule));
    const again = labels.findIndex((label, index) => labels.indexOf(label) < index);
    if (again >= 0)
      addIssue({ code: "custom", path: [again], message: "an earlier rule has the same traffic and peer" });
  })
  .default([]);

/** What stands for a task's key on a group's inline rules. It has the id, so a rename leaves them alone. */
export function inlineKey(groupId: string): string {
  return `inline/${groupId}`;
}

export function ourInlineRules(ctx: Ec2Context, groupId: string): Promise<RawRule[]> {
  return ctx.services.cloud.table(liveRules).named(inlineKey(groupId));
}

export function withSelf({ self, ...rule }: InlineRule, groupId: string | undefined): Rule {
  return self ? { ...rule, peerGroupId: groupId } : rule;
}

/** The declared rules. One with a part that is known only after apply is `undefined`. */
function declared(
  { planned, spec, actual }: Observed<Spec, Found<RawGroup> | undefined>,
  direction: Direction,
): (Rule | undefined)[] {
  const rules = (isUnknown(planned[direction]) ? spec : planned)[direction] as unknown[];
  return rules.map((rule) => inlineRule.safeParse(rule).data).map((rule) => rule && withSelf(rule, actual?.id));
}

/** The rules in force, whoever added them, by label. EC2's default is about to go, so it does not count. */
function inForce(group: RawGroup, direction: Direction, isOurs: boolean): Map<string, Rule> {
  const rules =
    (direction === "ingress" ? group.IpPermissions : group.IpPermissionsEgress)?.flatMap(fromPermission) ?? [];
  const labelled = rules.map((rule) => [labelOf(direction, rule), rule] as const);
  return new Map(labelled.filter(([label]) => !(isOurs && isDefaultEgress(group, label))));
}

async function ourRule(ctx: Ec2Context, groupId: string, label: string): Promise<RawRule | undefined> {
  return (await ctx.services.cloud.table(liveRules).ours()).find(
    (raw) => raw.GroupId === groupId && labelOfRaw(raw) === label,
  );
}

/** A missing rule is a change at its place in the list. An equal rule of someone else's does instead, and stays theirs. */
export async function diffRules(
  ctx: Ec2Context,
  task: Observed<Spec, Found<RawGroup> | undefined>,
  direction: Direction,
  isOurs: boolean,
): Promise<Change[]> {
  const { key, planned, actual } = task;
  if (isUnknown(planned[direction])) return [{ path: [direction], after: planned[direction] }];
  const live = actual && inForce(actual.raw, direction, isOurs);
  const inline = new Set(actual && isOurs ? (await ourInlineRules(ctx, actual.id)).map(labelOfRaw) : []);

  const changes = declared(task, direction).map(async (rule, index): Promise<Change[]> => {
    const path = [direction, index];
    if (!rule) return [{ path, after: (planned[direction] as unknown[])[index] }];
    const label = labelOf(direction, rule);
    if (actual && isOurs) claim(ctx, key, actual.id, label);

    const existing = live?.get(label);
    if (!actual || !existing) return [{ path, after: label }];
    const described = diffValues(existing.description, rule.description, {}, [...path, "description"]);
    if (!isOurs || inline.has(label)) return described;
    const abandoned = await ourRule(ctx, actual.id, label);
    if (abandoned) checkAbandoned(ctx, key, abandoned);
    return abandoned ? [{ path, after: label }, ...described] : [];
  });
  return (await Promise.all(changes)).flat();
}

export async function writeRules(
  ctx: Ec2Context,
  task: Update<Spec, Found<RawGroup>>,
  direction: Direction,
): Promise<void> {
  const { id: GroupId, raw: group } = task.actual;
  const { cloud } = ctx.services;
  const Tags = tagList(ownershipTags(cloud.owner, inlineKey(GroupId)));
  const live = inForce(group, direction, true);
  const [missing, abandoned, described]: [Rule[], string[], Rule[]] = [[], [], []];
  for (const { path } of task.changes.filter(({ path }) => path[0] === direction)) {
    const rule = withSelf(task.spec[direction][path[1] as number] as InlineRule, GroupId);
    const label = labelOf(direction, rule);
    if (path.length > 2) described.push(rule);
    else if (!live.has(label)) missing.push(rule);
    else abandoned.push((await ourRule(ctx, GroupId, label))?.SecurityGroupRuleId as string);
  }

  if (abandoned.length > 0) await ec2(ctx, "CreateTags", { Resources: abandoned, Tags });
  if (described.length > 0) {
    await ec2(ctx, `UpdateSecurityGroupRuleDescriptions${SUFFIX[direction]}`, {
      GroupId,
      IpPermissions: described.map(toPermission),
    });
  }
  if (missing.length === 0) return;
  const TagSpecifications = [{ ResourceType: liveRules.resourceType, Tags }];
  const added = await authorize(ctx, GroupId, direction, missing, TagSpecifications).catch((error) => {
    // The read was behind, or someone else has just added one of them.
    throw codeOf(error) === "InvalidPermission.Duplicate" ? new TryAgainLater(error.message) : error;
  });
  for (const raw of added) cloud.table(liveRules).created({ ...raw, Tags });
}

/** The inline rules that we added and that are no longer declared. */
export async function staleRules(ctx: Ec2Context, task: Task): Promise<StalePart[]> {
  const wanted = new Set(
    DIRECTIONS.flatMap((direction) => declared(task, direction).map((rule) => rule && labelOf(direction, rule))),
  );
  const stale = (await ourInlineRules(ctx, task.actual.id)).filter((raw) => !wanted.has(labelOfRaw(raw)));
  for (const raw of stale) checkFormat(raw.SecurityGroupRuleId as string, raw);
  // Where a rule is secret, the one that it replaces probably was too.
  const shown = (raw: RawRule): string =>
    labelOf(directionOf(raw), fromRawRule(raw), (peer) => String(task.isSecret(directionOf(raw)) ? MASKED : peer));
  return stale.map((raw) => ({
    part: `inline rule ${shown(raw)}`,
    async delete(ctx) {
      const { services } = ctx as Ec2Context;
      if (claimant(ctx as Ec2Context, raw)) return;
      await tolerate(/NotFound/, revoke(ctx as Ec2Context, raw));
      services.cloud.table(liveRules).deleted(raw.SecurityGroupRuleId as string);
    },
  }));
}
