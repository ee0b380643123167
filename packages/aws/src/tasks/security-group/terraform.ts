import type { Tags } from "../../resource/marks.ts";
import type { Attributes, Module } from "../../terraform/module.ts";
import { type Direction, type Rule, trafficOf } from "./rule.ts";

/** A rule is a resource of its own, since Terraform would remove others' rules from a group with inline ones. */
export function ruleResource(
  tf: Module,
  groupId: string,
  direction: Direction,
  rule: Rule,
  tags: Tags,
  suffix?: string,
): Attributes {
  const { IpProtocol, FromPort, ToPort } = trafficOf(rule);
  const hasRange = rule.protocol !== "all" && typeof rule.protocol === "string";
  const body = {
    security_group_id: groupId,
    ip_protocol: IpProtocol,
    ...(hasRange && { from_port: FromPort, to_port: ToPort }),
    cidr_ipv4: rule.cidr,
    cidr_ipv6: rule.ipv6Cidr,
    referenced_security_group_id: rule.peerGroupId,
    prefix_list_id: rule.prefixListId,
    description: rule.description,
    tags,
  };
  return tf.resource(`aws_vpc_security_group_${direction}_rule`, body, suffix);
}
