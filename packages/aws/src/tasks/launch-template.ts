import type { LaunchTemplate as RawTemplate, ResponseLaunchTemplateData } from "@aws-sdk/client-ec2";
import { type Field, field, TryAgainLater } from "@taskwright/core";
import { type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { defineKind, type Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { OWNER } from "../resource/marks.ts";
import { checked } from "../schemas.ts";
import { hasExpression } from "../terraform/expression.ts";
import { dataFields, fromData, toData, toTerraform } from "./launch-template/data.ts";
import { versions } from "./launch-template/versions.ts";
import { uniqueName } from "./unique-name.ts";

export const launchTemplates: Kind<RawTemplate> = defineKind({
  resourceType: "launch-template",
  action: "DescribeLaunchTemplates",
  items: (page) => page.LaunchTemplates,
  id: (template) => template.LaunchTemplateId,
  pageSize: 200,
});

/** Describes a version whose user data a plan may show. Any other's may have been secret when it was written. */
const PLAIN = "No secret user data";

const spec: typeof dataFields & { name: Field<string | undefined, string | undefined> } = {
  /** Its name in EC2. The default is `CONFIG/CONTEXT/TASK`. */
  name: field(checked((name) => /^[\w()./-]{3,128}$/.test(name), "3 to 128 of a-z, A-Z, 0-9 and ()./_-").optional(), {
    immutable: true,
  }),
  ...dataFields,
};

/**
 * How to launch instances. A change adds a version and makes it the default, and leaves running instances alone.
 * @example LaunchTemplate("node", { image: "ami-0abc", instanceType: "t3.large", securityGroupIds: [nodes.out.id] })
 */
export const LaunchTemplate: ResourceType<typeof spec, { name: string | undefined; version: string | undefined }> =
  defineResource({
    type: "LaunchTemplate",
    kind: launchTemplates,
    spec,
    async read(template: RawTemplate, _: unknown, ctx: Ec2Context) {
      const {
        LaunchTemplateData: data = {},
        VersionDescription,
        VersionNumber,
      } = await ctx.resolve(versions).defaultOf(template);
      const isPlain = VersionDescription === PLAIN || !data.UserData;
      const version: string | undefined = String(VersionNumber);
      return { ...fromData(data), name: template.LaunchTemplateName, version, data, isPlain };
    },
    diff: (changes, { actual }) =>
      changes.map((change) =>
        change.path[0] === "userData" && actual && !actual.isPlain ? { ...change, secret: true } : change,
      ),

    async create(ctx, { name, spec, isSecret, TagSpecifications, ClientToken }) {
      const LaunchTemplateName = spec.name ?? uniqueName(ctx.services.cloud.owner, name);
      const version = {
        LaunchTemplateData: toData(spec),
        VersionDescription: isSecret("userData") ? undefined : PLAIN,
      };
      const { LaunchTemplate: template } = await ec2(ctx, "CreateLaunchTemplate", {
        LaunchTemplateName,
        ...version,
        TagSpecifications,
        ClientToken,
      });
      const LaunchTemplateData = version.LaunchTemplateData as ResponseLaunchTemplateData;
      ctx
        .resolve(versions)
        .remember({ ...version, LaunchTemplateData, LaunchTemplateId: template?.LaunchTemplateId, VersionNumber: 1 });
      return template;
    },
    repeatable: true,
    async update(ctx, { spec, isSecret, actual }) {
      const known = ctx.resolve(versions);
      const isPlain = spec.userData === undefined ? actual.isPlain : !isSecret("userData");
      const { LaunchTemplateVersion: added = {} } = await ec2(ctx, "CreateLaunchTemplateVersion", {
        LaunchTemplateId: actual.id,
        LaunchTemplateData: toData(spec, actual.data),
        VersionDescription: isPlain ? PLAIN : undefined,
        ClientToken: known.tokenFor(actual.raw),
      });
      await ec2(ctx, "ModifyLaunchTemplate", {
        LaunchTemplateId: actual.id,
        DefaultVersion: String(added.VersionNumber),
      });
      known.promoted.set(actual.id, added.VersionNumber);
    },
    ready(ctx, { actual: { id, version } }) {
      const promoted = ctx.resolve(versions).promoted.get(id) ?? 0;
      if (Number(version) < promoted) throw new TryAgainLater(`EC2 does not show version ${promoted} of ${id} yet`);
    },
    delete: (ctx, { id }) => ec2(ctx, "DeleteLaunchTemplate", { LaunchTemplateId: id }),

    outputs: { name: ({ name }) => name, version: ({ version }) => version },
    volatile: ["version"],
    terraform(tf, { name, spec, tags }) {
      const template = tf.resource("aws_launch_template", {
        name: spec.name ?? uniqueName(tags[OWNER], name),
        description: hasExpression(spec.userData) ? undefined : PLAIN,
        update_default_version: true,
        ...toTerraform(tf, spec),
        tags,
      });
      return { id: template("id"), name: template("name"), version: template("default_version") };
    },
  });
