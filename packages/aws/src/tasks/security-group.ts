import type { SecurityGroup as RawGroup } from "@aws-sdk/client-ec2";
import { type Desired, field, TryAgainLater } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { AnySpec, ResourceType } from "../resource/definition.ts";
import { isShared } from "../resource/find.ts";
import { OWNER, ownershipTags } from "../resource/marks.ts";
import { idOf } from "../schemas.ts";
import { printValue } from "../terraform/hcl.ts";
import { hasDefaultEgress, REVOKED, revokeDefaultEgress } from "./security-group/default-egress.ts";
import {
  DIRECTIONS,
  diffRules,
  inlineKey,
  inlineRules,
  ourInlineRules,
  staleRules,
  withSelf,
  writeRules,
} from "./security-group/inline.ts";
import { groupText, labelOf } from "./security-group/rule.ts";
import { ruleResource } from "./security-group/terraform.ts";
import { uniqueName } from "./unique-name.ts";

export const securityGroups: Kind<RawGroup> = defineKind({
  resourceType: "security-group",
  action: "DescribeSecurityGroups",
  items: (page) => page.SecurityGroups,
  id: (group) => group.GroupId,
  idFilter: "group-id",
  pageSize: 1000,
});

const DESCRIPTION = "Managed by Taskwright";
const someText = groupText.refine((text) => text !== "", "it cannot be empty");

const spec = {
  vpcId: field(idOf("vpc"), { immutable: true }),
  /** Its name in EC2. The default is `CONFIG/CONTEXT/TASK`. */
  name: field(someText.refine((name) => !name.startsWith("sg-"), "it cannot start with sg-").optional(), {
    immutable: true,
  }),
  description: field(someText.optional(), { immutable: true }),
  ingress: field(inlineRules, { compare: false }),
  /** Nothing may leave but what a rule allows: EC2's default rule is revoked. */
  egress: field(inlineRules, { compare: false }),
};

/**
 * A firewall. Rules that others add to it stay.
 * @example SecurityGroup("web", { vpcId: vpc.out.id, ingress: [{ protocol: "tcp", port: 443, cidr: "0.0.0.0/0" }] })
 */
export const SecurityGroup: ResourceType<typeof spec> = defineResource({
  type: "SecurityGroup",
  kind: securityGroups,
  spec,
  read: (group) => ({ vpcId: group.VpcId, name: group.GroupName, description: group.Description }),
  async diff(changes, task, ctx) {
    const isOurs = !isShared(task as Desired<AnySpec>);
    const rules = await Promise.all(DIRECTIONS.map((direction) => diffRules(ctx, task, direction, isOurs)));
    const isOpen = isOurs && task.actual && hasDefaultEgress(task.actual.raw);
    return [...changes, ...(isOpen ? [{ path: ["defaultEgress"], before: "all to anywhere" }] : []), ...rules.flat()];
  },

  async create(ctx, { name, spec, TagSpecifications }) {
    const GroupName = spec.name ?? uniqueName(ctx.services.cloud.owner, name);
    const group = { VpcId: spec.vpcId, GroupName, Description: spec.description ?? DESCRIPTION };
    const { GroupId } = await ec2(ctx, "CreateSecurityGroup", { ...group, TagSpecifications });
    return { ...group, GroupId };
  },
  repeatable: true,
  updateAfterCreate: true,
  async update(ctx, task) {
    const { id, raw } = task.actual;
    if (hasDefaultEgress(raw)) await revokeDefaultEgress(ctx, await asListed(ctx, id));
    for (const direction of DIRECTIONS) await writeRules(ctx, task, direction);
  },
  findDeletions: staleRules,
  async needs({ GroupId = "", VpcId }, ctx) {
    const peers = (await ourInlineRules(ctx, GroupId)).map((rule) => rule.ReferencedGroupInfo?.GroupId);
    return [VpcId, ...peers.filter((peer) => peer !== GroupId)];
  },
  delete: (ctx, { id }) => ec2(ctx, "DeleteSecurityGroup", { GroupId: id }),

  terraform(tf, { name, spec, tags }) {
    const id = tf.resource("aws_security_group", {
      vpc_id: spec.vpcId,
      name: spec.name ?? uniqueName(tags[OWNER], name),
      description: spec.description ?? DESCRIPTION,
      tags: { ...tags, ...REVOKED },
    })("id");
    const marks = ownershipTags(tags[OWNER] as string, inlineKey(id));
    for (const direction of DIRECTIONS) {
      for (const rule of spec[direction]) {
        const suffix = labelOf(direction, rule, (peer) => printValue(peer).replaceAll('"', ""));
        ruleResource(tf, id, direction, withSelf(rule, id), marks, suffix);
      }
    }
    return { id };
  },
});

/** The reply to a creation does not have the group's rules. */
async function asListed(ctx: Ec2Context, id: string): Promise<RawGroup> {
  const table = ctx.services.cloud.table(securityGroups);
  const group = await table.byId(id, table.isUnseen(id));
  if (!group || table.isUnseen(id)) throw new TryAgainLater(`EC2 does not show ${id} yet`);
  return group;
}
