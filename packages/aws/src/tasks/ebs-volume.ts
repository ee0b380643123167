import type { Volume } from "@aws-sdk/client-ec2";
import { diffFields, field, Skip, TryAgainLater, z } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { codeOf, tolerate } from "../ec2/errors.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { markOf } from "../resource/marks.ts";
import { checked, idOf } from "../schemas.ts";
import { block } from "../terraform/hcl.ts";
import { instances } from "./instance.ts";

export const volumes: Kind<Volume> = defineKind({
  resourceType: "volume",
  action: "DescribeVolumes",
  items: (page) => page.Volumes,
  id: (volume) => volume.VolumeId,
  idFilter: "volume-id",
  pageSize: 500,
  fate: ({ State }) => (State === "deleting" ? "dying" : State === "deleted" ? "gone" : undefined),
});

const modifiable = {
  /** In GiB. It can grow, but not shrink. */
  size: z.int().positive().optional(),
  type: z.enum(["gp3", "gp2", "io1", "io2", "st1", "sc1", "standard"]).default("gp3"),
  iops: z.int().positive().optional(),
  /** In MiB/s. */
  throughput: z.int().positive().optional(),
};

const spec = {
  zone: field(z.string().min(1), { immutable: true }),
  ...modifiable,
  encrypted: field(z.boolean().default(true), { immutable: true }),
  /** EC2 reports the key's ARN, so an alias or a bare id could never be compared with it. */
  kmsKeyArn: field(checked((arn) => /^arn:[\w-]+:kms:.+:key\//.test(arn), "the ARN of a key").optional(), {
    immutable: true,
  }),
  snapshotId: field(idOf("snap").optional(), { immutable: true }),
  /** `null` detaches it. */
  attachment: z.strictObject({ instanceId: idOf("i"), device: z.string().min(1) }).nullish(),
  /** Lets `destroy`, `--prune` and `--replace` delete it, with its data. It is kept in a tag. */
  deletable: field(z.boolean().default(false), { compare: false }),
};

/**
 * A disk. It is encrypted unless you say otherwise, and never deleted unless it is `deletable`.
 * @example EbsVolume("data", { zone: "us-east-1a", size: 100, attachment: { instanceId: db.out.id, device: "/dev/sdf" } })
 */
export const EbsVolume: ResourceType<typeof spec> = defineResource({
  type: "EbsVolume",
  kind: volumes,
  spec,
  checkSpec({ planned: { size, snapshotId, iops, throughput, encrypted, kmsKeyArn }, spec }) {
    if (size === undefined && snapshotId === undefined) throw new Error("size is required, or snapshotId");
    if (encrypted === false && kmsKeyArn) throw new Error("kmsKeyArn needs encrypted");
    if (throughput && spec.type !== "gp3") throw new Error("only a gp3 volume takes throughput");
    if (iops && !/^(gp3|io)/.test(spec.type)) throw new Error("only a gp3, io1 or io2 volume takes iops");
    if (!iops && spec.type.startsWith("io")) throw new Error(`an ${spec.type} volume needs iops`);
  },
  read: (volume) => ({
    zone: volume.AvailabilityZone,
    size: volume.Size,
    type: volume.VolumeType,
    iops: volume.Iops,
    throughput: volume.Throughput,
    encrypted: volume.Encrypted ?? false,
    kmsKeyArn: volume.KmsKeyId,
    snapshotId: volume.SnapshotId,
    attachment: attachmentOf(volume),
  }),
  marks: ({ deletable }) => ({ deletable: deletable ? "true" : null }),
  async checkChanges(ctx, { known: { size, zone, attachment }, actual, changed }) {
    if (size && actual?.size && size < actual.size)
      throw new Error(`size cannot shrink from ${actual.size} to ${size} GiB`);
    // EC2 would refuse only after the volume has been taken from its present instance.
    const id = actual && changed("attachment") ? attachment?.instanceId : undefined;
    if (!id) return;
    const instance = await ctx.services.cloud.table(instances).byId(id);
    const there = instance?.Placement?.AvailabilityZone;
    if (!there) throw new Error(`it cannot be attached to ${id}, which does not exist`);
    if (zone && there !== zone) throw new Error(`it is in ${zone}, and cannot be attached to ${id} in ${there}`);
  },

  create: (ctx, { spec, TagSpecifications, ClientToken }) =>
    ec2(ctx, "CreateVolume", {
      AvailabilityZone: spec.zone,
      Size: spec.size,
      VolumeType: spec.type,
      Iops: spec.iops,
      Throughput: spec.throughput,
      Encrypted: spec.encrypted,
      KmsKeyId: spec.kmsKeyArn,
      SnapshotId: spec.snapshotId,
      TagSpecifications,
      ClientToken,
    }),
  repeatable: true,
  updateAfterCreate: true,
  async update(ctx, { spec, actual: { id: VolumeId, raw }, changed }) {
    // A volume may be modified only a few times a day, so that comes last and is not repeated by a retry.
    if (changed("attachment")) {
      await detach(ctx, raw);
      const { instanceId: InstanceId, device: Device } = spec.attachment ?? {};
      if (InstanceId) await ec2(ctx, "AttachVolume", { VolumeId, InstanceId, Device });
    }
    if (!changed("size", "type", "iops", "throughput")) return;
    const request = { VolumeId, Size: spec.size, VolumeType: spec.type, Iops: spec.iops, Throughput: spec.throughput };
    await ec2(ctx, "ModifyVolume", request).catch((error) => {
      throw codeOf(error) === "IncorrectModificationState" ? new TryAgainLater(error.message) : error;
    });
  },
  ready(_, { spec, actual }) {
    const { State, Attachments = [] } = actual.raw;
    if (State === "error") throw new Error(`${actual.id} has failed`);
    if (State === "creating") throw new TryAgainLater(`${actual.id} is being created`);
    const isMoving = spec.attachment !== undefined && Attachments.some((each) => each.State?.endsWith("taching"));
    if (isMoving || diffFields(modifiable, spec, actual).length > 0)
      throw new TryAgainLater(`${actual.id} is still changing`);
  },

  async checkDelete(ctx, { known, actual }) {
    // The listing may be minutes old by now.
    const raw = (await ctx.services.cloud.table(volumes).byId(actual.id, !ctx.dryRun)) ?? actual.raw;
    if (!(known.deletable ?? markOf(raw, "deletable") === "true")) throw new Skip("kept, since it is not deletable");
    const user = attachmentOf(raw)?.instanceId;
    if (!user || user === known.attachment?.instanceId) return;
    const table = ctx.services.cloud.table(instances);
    const instance = await table.byId(user);
    if (instance && !table.isOurs(instance)) throw new Skip(`kept, since it is attached to ${user}, which is not ours`);
  },
  async delete(ctx, { id, raw }) {
    await detach(ctx, raw);
    await ec2(ctx, "DeleteVolume", { VolumeId: id });
  },

  terraform(tf, { spec, tags }) {
    const id = tf.resource("aws_ebs_volume", {
      availability_zone: spec.zone,
      size: spec.size,
      type: spec.type,
      iops: spec.iops,
      throughput: spec.throughput,
      encrypted: spec.encrypted,
      kms_key_id: spec.kmsKeyArn,
      snapshot_id: spec.snapshotId,
      tags,
      lifecycle: spec.deletable ? undefined : block({ prevent_destroy: true }),
    })("id");
    const { instanceId, device } = spec.attachment ?? {};
    if (instanceId)
      tf.resource("aws_volume_attachment", { volume_id: id, instance_id: instanceId, device_name: device });
    return { id };
  },
});

function attachmentOf({ Attachments }: Volume): { instanceId?: string; device?: string } | undefined {
  const attachment = Attachments?.find(({ State }) => !State?.startsWith("detach"));
  return attachment && { instanceId: attachment.InstanceId, device: attachment.Device };
}

async function detach(ctx: Ec2Context, volume: Volume): Promise<void> {
  const InstanceId = attachmentOf(volume)?.instanceId;
  // Its instance may have been terminated since it was read.
  if (InstanceId)
    await tolerate(/^IncorrectState$|NotFound/, ec2(ctx, "DetachVolume", { VolumeId: volume.VolumeId, InstanceId }));
}
