import type { SecurityGroupRule as RawRule, TagSpecification } from "@aws-sdk/client-ec2";
import { defineService } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../../ec2/cloud.ts";
import { defineKind, type Kind } from "../../ec2/kind.ts";
import { checkFormat, TASK, tagOf } from "../../resource/marks.ts";
import { type Direction, fromRawRule, labelOf, type Rule, toPermission } from "./rule.ts";

export const liveRules: Kind<RawRule> = defineKind({
  resourceType: "security-group-rule",
  action: "DescribeSecurityGroupRules",
  items: (page) => page.SecurityGroupRules,
  id: (rule) => rule.SecurityGroupRuleId,
  idFilter: "security-group-rule-id",
  pageSize: 1000,
});

export const SUFFIX = { ingress: "Ingress", egress: "Egress" } as const;

export function directionOf({ IsEgress }: RawRule): Direction {
  return IsEgress ? "egress" : "ingress";
}

export function labelOfRaw(raw: RawRule): string {
  return labelOf(directionOf(raw), fromRawRule(raw));
}

export async function authorize(
  ctx: Ec2Context,
  GroupId: string,
  direction: Direction,
  rules: readonly Rule[],
  TagSpecifications: TagSpecification[],
): Promise<RawRule[]> {
  const request = { GroupId, IpPermissions: rules.map(toPermission), TagSpecifications };
  return (await ec2(ctx, `AuthorizeSecurityGroup${SUFFIX[direction]}`, request)).SecurityGroupRules ?? [];
}

export function revoke(ctx: Ec2Context, raw: RawRule): Promise<unknown> {
  const request = { GroupId: raw.GroupId, SecurityGroupRuleIds: [raw.SecurityGroupRuleId as string] };
  return ec2(ctx, `RevokeSecurityGroup${SUFFIX[directionOf(raw)]}`, request);
}

/** Which task declares each rule. It lets a rule move to another task, and stay in force all along. */
const claims = defineService("rule claims", () => new Map<string, string>());

export function claim(ctx: Ec2Context, key: string, groupId: string, label: string): void {
  const place = `${groupId} ${label}`;
  const other = ctx.resolve(claims).get(place) ?? key;
  if (other !== key) throw new Error(`${other} declares ${label} too, and a group has each rule only once`);
  ctx.resolve(claims).set(place, key);
}

/** The task that has declared this rule in this run. */
export function claimant(ctx: Ec2Context, raw: RawRule): string | undefined {
  return ctx.resolve(claims).get(`${raw.GroupId} ${labelOfRaw(raw)}`);
}

/** Throws unless a rule of ours is free for this task to take over. */
export function checkAbandoned(ctx: Ec2Context, key: string, raw: RawRule): void {
  checkFormat(raw.SecurityGroupRuleId as string, raw);
  const holder = tagOf(raw, TASK) ?? key;
  if (holder !== key && ctx.tasks.has(holder))
    throw new Error(`${labelOfRaw(raw)} belongs to ${holder}. Change that one first`);
}
