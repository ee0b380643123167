import type { AnyTaskType } from "@taskwright/core";
import type { CloudServices } from "../services.ts";
import { EbsVolume } from "./ebs-volume.ts";
import { Instance } from "./instance.ts";
import { LaunchTemplate } from "./launch-template.ts";
import { SecurityGroup } from "./security-group.ts";
import { SecurityGroupRule } from "./security-group-rule.ts";
import { SshKey } from "./ssh-key.ts";

export { EbsVolume, Instance, LaunchTemplate, SecurityGroup, SecurityGroupRule, SshKey };

export const computeTypes: readonly AnyTaskType<CloudServices>[] = [
  SecurityGroup,
  SecurityGroupRule,
  SshKey,
  EbsVolume,
  LaunchTemplate,
  Instance,
];
