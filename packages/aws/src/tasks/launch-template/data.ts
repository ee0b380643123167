import type { RequestLaunchTemplateData, ResponseLaunchTemplateData } from "@aws-sdk/client-ec2";
import { field, type Spec, z } from "@taskwright/core";
import { tagList, tagsOf } from "../../resource/marks.ts";
import { checked, idOf } from "../../schemas.ts";
import { type Body, block } from "../../terraform/hcl.ts";
import type { Module } from "../../terraform/module.ts";
import { decode, encode, encodeInTerraform, userData } from "../user-data.ts";

const volume = z.strictObject({
  /** The image's root device, such as `/dev/xvda`, or another for a further disk. */
  device: z.string().min(1),
  /** In GiB. */
  size: z.int().positive(),
  type: z.enum(["gp3", "gp2", "st1", "sc1", "standard"]).default("gp3"),
  encrypted: z.boolean().default(true),
});

/** What a version holds. */
export const dataFields = {
  image: checked(
    (image) => /^(ami-[0-9a-z]+|resolve:ssm:.+)$/.test(image),
    "an ami- id or resolve:ssm:PARAMETER",
  ).nullish(),
  instanceType: z.string().min(1).nullish(),
  keyName: z.string().min(1).nullish(),
  securityGroupIds: field(z.array(idOf("sg")).nullish(), { unordered: true }),
  /** The name of an IAM instance profile. */
  instanceProfile: z.string().min(1).nullish(),
  userData: userData.nullish(),
  /** Disks that are deleted with their instance. */
  volumes: field(z.array(volume).nullish(), { unordered: true }),
  /** Spot instances, at the going price or up to `maxPrice` dollars an hour. */
  spot: z
    .union([z.boolean(), z.strictObject({ maxPrice: z.number().gt(0.001) })])
    .transform((spot) => spot || null)
    .nullish(),
  /** Whether the metadata service insists on IMDSv2. */
  metadataTokens: z.enum(["required", "optional"]).default("required"),
  metadataHopLimit: z.int().min(1).max(64).nullish(),
  instanceTags: field(
    z
      .record(z.string(), z.string().max(256))
      .refine(
        (tags) => !Object.keys(tags).some((key) => /^(aws|taskwright):/i.test(key)),
        "aws: and taskwright: are reserved",
      )
      .nullish(),
    { exact: true },
  ),
};

export type Data = Spec<typeof dataFields>;

export function fromData(data: ResponseLaunchTemplateData): Record<keyof Data, unknown> {
  const { MarketType, SpotOptions } = data.InstanceMarketOptions ?? {};
  return {
    image: data.ImageId,
    instanceType: data.InstanceType,
    keyName: data.KeyName,
    securityGroupIds: data.SecurityGroupIds,
    instanceProfile: data.IamInstanceProfile?.Name ?? data.IamInstanceProfile?.Arn?.split("/").at(-1),
    userData: decode(data.UserData),
    volumes: data.BlockDeviceMappings?.map(({ DeviceName, Ebs }) => ({
      device: DeviceName,
      size: Ebs?.VolumeSize,
      type: Ebs?.VolumeType,
      encrypted: Ebs?.Encrypted ?? false,
    })),
    spot: MarketType === "spot" ? !SpotOptions?.MaxPrice || { maxPrice: Number(SpotOptions.MaxPrice) } : undefined,
    metadataTokens: data.MetadataOptions?.HttpTokens,
    metadataHopLimit: data.MetadataOptions?.HttpPutResponseHopLimit,
    instanceTags: tagsOf(data.TagSpecifications?.find(({ ResourceType }) => ResourceType === "instance") ?? {}),
  };
}

/** A whole version: `base`, with each field that the spec sets or clears. EC2's own `SourceVersion` cannot clear one. */
export function toData(spec: Data, base: ResponseLaunchTemplateData = {}): RequestLaunchTemplateData {
  function over<Value, Out>(
    value: Value | null | undefined,
    kept: Out,
    convert: (value: Value) => unknown = (same) => same,
  ): Out | undefined {
    const result = value === undefined ? kept : value === null ? undefined : convert(value);
    return Array.isArray(result) && result.length === 0 ? undefined : (result as Out);
  }
  const { MetadataOptions: metadata, TagSpecifications: tags } = base;
  return {
    ...base,
    ImageId: over(spec.image, base.ImageId),
    InstanceType: over(spec.instanceType, base.InstanceType),
    KeyName: over(spec.keyName, base.KeyName),
    SecurityGroupIds: over(spec.securityGroupIds, base.SecurityGroupIds),
    IamInstanceProfile: over(spec.instanceProfile, base.IamInstanceProfile, (Name) => ({ Name })),
    UserData: over(spec.userData, base.UserData, encode),
    BlockDeviceMappings: over(spec.volumes, base.BlockDeviceMappings, (volumes) =>
      volumes.map(({ device, size, type, encrypted }) => ({
        DeviceName: device,
        Ebs: { VolumeSize: size, VolumeType: type, Encrypted: encrypted, DeleteOnTermination: true },
      })),
    ),
    InstanceMarketOptions: over(spec.spot, base.InstanceMarketOptions, (spot) => ({
      MarketType: "spot",
      SpotOptions: spot === true ? undefined : { MaxPrice: String(spot.maxPrice) },
    })),
    MetadataOptions: {
      ...metadata,
      HttpTokens: spec.metadataTokens,
      HttpPutResponseHopLimit: over(spec.metadataHopLimit, metadata?.HttpPutResponseHopLimit),
    },
    TagSpecifications: over(spec.instanceTags === null ? {} : spec.instanceTags, tags, (wanted) => [
      ...(tags ?? []).filter(({ ResourceType }) => ResourceType !== "instance"),
      ...(Object.keys(wanted).length > 0 ? [{ ResourceType: "instance", Tags: tagList(wanted) }] : []),
    ]),
  } as RequestLaunchTemplateData;
}

export function toTerraform(tf: Module, spec: Data): Body {
  const { spot, instanceProfile, instanceTags } = spec;
  return {
    image_id: spec.image,
    instance_type: spec.instanceType,
    key_name: spec.keyName,
    vpc_security_group_ids: spec.securityGroupIds,
    iam_instance_profile: instanceProfile && block({ name: instanceProfile }),
    user_data: encodeInTerraform(tf, spec.userData),
    block_device_mappings: spec.volumes?.map(({ device, size, type, encrypted }) =>
      block({
        device_name: device,
        ebs: block({ volume_size: size, volume_type: type, encrypted, delete_on_termination: true }),
      }),
    ),
    instance_market_options:
      spot &&
      block({
        market_type: "spot",
        spot_options: spot === true ? undefined : block({ max_price: String(spot.maxPrice) }),
      }),
    metadata_options: block({ http_tokens: spec.metadataTokens, http_put_response_hop_limit: spec.metadataHopLimit }),
    tag_specifications:
      Object.keys(instanceTags ?? {}).length > 0 ? block({ resource_type: "instance", tags: instanceTags }) : undefined,
  };
}
