import type { _InstanceType, InstanceNetworkInterface, Instance as RawInstance } from "@aws-sdk/client-ec2";
import { field, TryAgainLater, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { tagOf } from "../resource/marks.ts";
import { idOf } from "../schemas.ts";
import { expression } from "../terraform/expression.ts";
import { block } from "../terraform/hcl.ts";
import { decode, encode, encodeInTerraform, userData } from "./user-data.ts";

export const instances: Kind<RawInstance> = defineKind({
  resourceType: "instance",
  action: "DescribeInstances",
  items: (page) => page.Reservations?.flatMap(({ Instances = [] }) => Instances),
  id: (instance) => instance.InstanceId,
  idFilter: "instance-id",
  pageSize: 1000,
  fate({ State, StateReason }) {
    if (State?.Name !== "shutting-down" && State?.Name !== "terminated") return undefined;
    if (StateReason?.Code && StateReason.Code !== "Client.UserInitiatedShutdown") return "failed";
    return State.Name === "terminated" ? "gone" : "dying";
  },
});

const immutable = { immutable: true };

const spec = {
  subnetId: field(idOf("subnet"), immutable),
  /** Its default version at the time of the launch gives whatever is not set here, such as the disks. */
  launchTemplateId: field(idOf("lt").optional(), immutable),
  image: field(idOf("ami").optional(), immutable),
  /** It can change while the instance is stopped. */
  instanceType: z.string().min(1).optional(),
  securityGroupIds: field(
    z
      .array(idOf("sg"))
      .min(1)
      .transform((ids) => [...new Set(ids)])
      .optional(),
    { unordered: true },
  ),
  keyName: field(z.string().min(1).optional(), immutable),
  /** The name of an IAM instance profile. */
  instanceProfile: field(z.string().min(1).optional(), immutable),
  userData: field(userData.optional(), immutable),
};

type Outputs = Record<"privateIp" | "publicIp" | "zone", string | undefined>;

/**
 * One machine. No run stops or starts it.
 * @example Instance("bastion", { subnetId: subnet.out.id, image: "ami-0abc", instanceType: "t3.micro" })
 */
export const Instance: ResourceType<typeof spec, Outputs> = defineResource({
  type: "Instance",
  kind: instances,
  spec,
  checkSpec({ planned: { launchTemplateId, image, instanceType } }) {
    if (!launchTemplateId && !(image && instanceType))
      throw new Error("image and instanceType are required, or launchTemplateId");
  },
  read: async (instance, { planned }, ctx) => ({
    subnetId: instance.SubnetId,
    launchTemplateId: tagOf(instance, "aws:ec2launchtemplate:id"),
    image: instance.ImageId,
    instanceType: instance.InstanceType,
    securityGroupIds: groupsOf(instance),
    keyName: instance.KeyName,
    instanceProfile: instance.IamInstanceProfile?.Arn?.split("/").at(-1),
    userData: planned.userData === undefined ? undefined : await userDataOf(ctx, instance),
    privateIp: instance.PrivateIpAddress,
    publicIp: instance.PublicIpAddress,
    zone: instance.Placement?.AvailabilityZone,
  }),
  // The user data that it has may have been secret when it was launched.
  diff: (changes) =>
    changes.map((change) => (change.path[0] === "userData" && change.before ? { ...change, secret: true } : change)),
  checkChanges(_, { actual, changed, planned }) {
    if (!actual || !changed("instanceType") || actual.raw.State?.Name === "stopped") return;
    throw new Error(
      `instanceType can change from ${actual.instanceType} to ${planned.instanceType} only while it is stopped. Stop ${actual.id} first`,
    );
  },

  async create(ctx, { spec, TagSpecifications, ClientToken }) {
    const reply = await ec2(ctx, "RunInstances", {
      MinCount: 1,
      MaxCount: 1,
      SubnetId: spec.subnetId,
      LaunchTemplate: spec.launchTemplateId
        ? { LaunchTemplateId: spec.launchTemplateId, Version: "$Default" }
        : undefined,
      ImageId: spec.image,
      InstanceType: spec.instanceType as _InstanceType,
      SecurityGroupIds: spec.securityGroupIds,
      KeyName: spec.keyName,
      IamInstanceProfile: spec.instanceProfile ? { Name: spec.instanceProfile } : undefined,
      UserData: encode(spec.userData),
      TagSpecifications,
      ClientToken,
    });
    return reply.Instances?.[0];
  },
  repeatable: true,
  async update(ctx, { spec, actual: { id: InstanceId, raw }, changed }) {
    if (changed("instanceType"))
      await ec2(ctx, "ModifyInstanceAttribute", { InstanceId, InstanceType: { Value: spec.instanceType } });
    if (!changed("securityGroupIds")) return;
    // The call for the instance itself is refused once it has a second interface.
    const NetworkInterfaceId = primaryInterface(raw)?.NetworkInterfaceId;
    await ec2(ctx, "ModifyNetworkInterfaceAttribute", { NetworkInterfaceId, Groups: spec.securityGroupIds });
  },
  ready(_, { actual: { id, raw } }) {
    if (instances.fate?.(raw) === "failed") throw new Error(`EC2 terminated ${id}: ${raw.StateReason?.Message}`);
    if (raw.State?.Name === "pending") throw new TryAgainLater(`${id} is pending`);
  },
  needs: (instance) => [instance.SubnetId, ...groupsOf(instance)],
  delete: (ctx, { id }) => ec2(ctx, "TerminateInstances", { InstanceIds: [id] }),

  outputs: { privateIp: ({ privateIp }) => privateIp, publicIp: ({ publicIp }) => publicIp, zone: ({ zone }) => zone },
  terraform(tf, { spec, tags }) {
    const { launchTemplateId: id } = spec;
    // A new version of the template is no reason to replace the instance, and what the template gave it is no drift.
    const ignored = ["launch_template[0].version", "user_data"].map(expression);
    const instance = tf.resource("aws_instance", {
      subnet_id: spec.subnetId,
      launch_template: id && block({ id }),
      ami: spec.image,
      instance_type: spec.instanceType,
      vpc_security_group_ids: spec.securityGroupIds,
      key_name: spec.keyName,
      iam_instance_profile: spec.instanceProfile,
      user_data_base64: encodeInTerraform(tf, spec.userData),
      tags,
      lifecycle: id && block({ ignore_changes: ignored }),
    });
    return {
      id: instance("id"),
      privateIp: instance("private_ip"),
      publicIp: instance("public_ip"),
      zone: instance("availability_zone"),
    };
  },
});

function primaryInterface({ NetworkInterfaces }: RawInstance): InstanceNetworkInterface | undefined {
  return NetworkInterfaces?.find(({ Attachment }) => Attachment?.DeviceIndex === 0 && !Attachment.NetworkCardIndex);
}

function groupsOf(instance: RawInstance): (string | undefined)[] {
  return primaryInterface(instance)?.Groups?.map(({ GroupId }) => GroupId) ?? [];
}

async function userDataOf(ctx: Ec2Context, { InstanceId }: RawInstance): Promise<string | undefined> {
  return decode((await ec2(ctx, "DescribeInstanceAttribute", { InstanceId, Attribute: "userData" })).UserData?.Value);
}
