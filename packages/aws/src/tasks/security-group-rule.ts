import type { SecurityGroupRule as RawRule } from "@aws-sdk/client-ec2";
import { type Desired, field, Skip, type Spec, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { codeOf } from "../ec2/errors.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { AnySpec, ResourceType } from "../resource/definition.ts";
import { isShared } from "../resource/find.ts";
import { idOf } from "../schemas.ts";
import {
  authorize,
  checkAbandoned,
  claim,
  claimant,
  directionOf,
  labelOfRaw,
  liveRules,
  revoke,
} from "./security-group/live-rules.ts";
import { fromRawRule, labelOf, PEERS, problemWith, ruleFields, trafficOf } from "./security-group/rule.ts";
import { ruleResource } from "./security-group/terraform.ts";

const spec = {
  groupId: field(idOf("sg"), { immutable: true }),
  direction: field(z.enum(["ingress", "egress"]), { immutable: true }),
  ...ruleFields,
};

/** These say what the rule is, so one that is omitted is removed. */
const PARTS = ["port", "icmpType", "icmpCode", ...PEERS] as const;

/**
 * One rule of a security group, as a task of its own. Two groups that name each other need this for one of the rules.
 * @example SecurityGroupRule("db", { groupId: db.out.id, direction: "ingress", protocol: "tcp", port: 5432, peerGroupId: web.out.id })
 */
export const SecurityGroupRule: ResourceType<typeof spec> = defineResource({
  type: "SecurityGroupRule",
  kind: liveRules,
  spec,
  checkSpec({ planned, spec }) {
    const problem = problemWith({ ...planned, protocol: spec.protocol }, PEERS);
    if (problem) throw new Error(problem);
  },
  read: (raw) => ({ groupId: raw.GroupId, direction: directionOf(raw), ...fromRawRule(raw) }),
  diff(changes, task, ctx) {
    const { key, known, planned, spec, actual } = task;
    if (isShared(task as Desired<AnySpec>)) return changes;
    if (Object.keys(planned).every((name) => name in known))
      claim(ctx, key, spec.groupId, labelOf(spec.direction, spec));
    const dropped = PARTS.filter((part) => planned[part] === undefined && actual?.[part] !== undefined);
    // EC2 can change a rule's peer, but only to another of the same kind.
    const isPeer = (part: string): boolean => PEERS.some((peer) => peer === part);
    return [
      ...changes,
      ...dropped.map((part) => ({ path: [part], before: actual?.[part], ...(isPeer(part) && { immutable: true }) })),
    ];
  },
  async checkChanges(ctx, task) {
    // A live run learns this from EC2's refusal, and saves a read.
    if (ctx.dryRun && !task.actual) await abandonedTwin(ctx, task);
  },

  async create(ctx, task) {
    const { spec, TagSpecifications } = task;
    try {
      return (await authorize(ctx, spec.groupId, spec.direction, [spec], TagSpecifications))[0];
    } catch (error) {
      const twin = codeOf(error) === "InvalidPermission.Duplicate" && (await abandonedTwin(ctx, task));
      if (!twin) throw error;
      await ec2(ctx, "CreateTags", {
        Resources: [twin.SecurityGroupRuleId as string],
        Tags: TagSpecifications[0]?.Tags,
      });
      return twin;
    }
  },
  repeatable: true,
  updateAfterCreate: true,
  update(ctx, { spec, actual }) {
    // The call replaces the whole rule, its description too.
    const rule = {
      ...trafficOf(spec),
      CidrIpv4: spec.cidr,
      CidrIpv6: spec.ipv6Cidr,
      ReferencedGroupId: spec.peerGroupId,
      PrefixListId: spec.prefixListId,
      Description: spec.description === null ? "" : (spec.description ?? actual.description ?? undefined),
    };
    const SecurityGroupRules = [{ SecurityGroupRuleId: actual.id, SecurityGroupRule: rule }];
    return ec2(ctx, "ModifySecurityGroupRules", { GroupId: spec.groupId, SecurityGroupRules });
  },
  needs: (raw) => [raw.GroupId, raw.ReferencedGroupInfo?.GroupId],
  checkDelete(ctx, { key, actual }) {
    const heir = claimant(ctx, actual.raw) ?? key;
    if (heir !== key) throw new Skip(`kept, since ${heir} now declares it`);
  },
  delete: (ctx, { raw }) => revoke(ctx, raw),

  terraform: (tf, { spec, tags }) => ({ id: ruleResource(tf, spec.groupId, spec.direction, spec, tags)("id") }),
});

/** The equal rule that the group already has. It throws unless this task may take it over. */
async function abandonedTwin(
  ctx: Ec2Context,
  { key, spec: rule }: Desired<Spec<typeof spec>>,
): Promise<RawRule | undefined> {
  const table = ctx.services.cloud.table(liveRules);
  const label = labelOf(rule.direction, rule);
  const twin = (await table.where("group-id", rule.groupId, (raw) => [raw.GroupId])).find(
    (raw) => labelOfRaw(raw) === label,
  );
  if (twin && !table.isOurs(twin)) {
    throw new Error(
      `${rule.groupId} already has ${label}, and it is not ours. To rely on it, set id to ${twin.SecurityGroupRuleId}`,
    );
  }
  if (twin) checkAbandoned(ctx, key, twin);
  return twin;
}
