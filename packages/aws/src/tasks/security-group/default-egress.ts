import type { SecurityGroup as RawGroup } from "@aws-sdk/client-ec2";
import { type Ec2Context, ec2 } from "../../ec2/cloud.ts";
import { type Tags, tagList, tagOf } from "../../resource/marks.ts";
import { fromPermission, labelOf, type Rule, toPermission } from "./rule.ts";

// EC2 lets a new group send anything anywhere. We revoke that, and then mark the group. So the next run finishes the
// job after a kill, and yet leaves alone an equal rule that someone adds later.
const MARK = "taskwright:default-egress";
export const REVOKED: Tags = { [MARK]: "revoked" };

const DEFAULTS: Rule[] = [
  { protocol: "all", cidr: "0.0.0.0/0" },
  { protocol: "all", ipv6Cidr: "::/0" },
];

export function hasDefaultEgress(group: RawGroup): boolean {
  return tagOf(group, MARK) === undefined;
}

export function isDefaultEgress(group: RawGroup, label: string): boolean {
  return hasDefaultEgress(group) && DEFAULTS.some((rule) => labelOf("egress", rule) === label);
}

export async function revokeDefaultEgress(ctx: Ec2Context, group: RawGroup): Promise<void> {
  const GroupId = group.GroupId as string;
  // The IPv6 rule is there only in a VPC with IPv6.
  const rules = group.IpPermissionsEgress?.flatMap(fromPermission) ?? [];
  const IpPermissions = rules.filter((rule) => isDefaultEgress(group, labelOf("egress", rule))).map(toPermission);
  if (IpPermissions.length > 0) await ec2(ctx, "RevokeSecurityGroupEgress", { GroupId, IpPermissions });
  await ec2(ctx, "CreateTags", { Resources: [GroupId], Tags: tagList(REVOKED) });
}
