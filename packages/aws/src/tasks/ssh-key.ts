import type { KeyPairInfo } from "@aws-sdk/client-ec2";
import { field, z } from "@taskwright/core";
import { ec2 } from "../ec2/cloud.ts";
import type { Kind } from "../ec2/kind.ts";
import { defineResource } from "../resource/define-resource.ts";
import type { ResourceType } from "../resource/definition.ts";
import { OWNER } from "../resource/marks.ts";
import { checked } from "../schemas.ts";
import { hasExpression } from "../terraform/expression.ts";
import { uniqueName } from "./unique-name.ts";

export const keyPairs: Kind<KeyPairInfo> = {
  resourceType: "key-pair",
  describe: async (cloud, Filters) =>
    (await cloud.call("DescribeKeyPairs", { Filters, IncludePublicKey: true })).KeyPairs ?? [],
  id: (key) => key.KeyPairId,
  idFilter: "key-pair-id",
};

const PUBLIC_KEY =
  /^(ssh-rsa\s+AAAAB3NzaC1yc2E[A-Za-z0-9+/]{150,}={0,2}|ssh-ed25519\s+AAAAC3NzaC1lZDI1NTE5[A-Za-z0-9+/]{48})([ \t].*)?$/;

/** EC2 replaces a key's comment with its name, so comments are not compared. */
function withoutComment(key: string): string {
  return key.trim().split(/\s+/, 2).join(" ");
}

const spec = {
  /** The text of an RSA or ed25519 `.pub` file. */
  publicKey: field(
    z
      .string()
      .trim()
      // The message leaves the text out, since the usual mistake is to give the private key.
      .refine(
        (key) => hasExpression(key) || PUBLIC_KEY.test(key),
        "expected one ssh-rsa or ssh-ed25519 public key, as in a .pub file",
      )
      .transform((key) => (hasExpression(key) ? key : withoutComment(key))),
    { immutable: true },
  ),
  /** Its name in EC2. The default is `CONFIG/CONTEXT/TASK`. */
  name: field(checked((name) => /^[ -~]{1,255}$/.test(name), "1 to 255 ASCII characters").optional(), {
    immutable: true,
  }),
};

/**
 * A public key that instances let in.
 * @example SshKey("admin", { publicKey: readFileSync("admin.pub", "utf8") })
 */
export const SshKey: ResourceType<typeof spec, { name: string | undefined }> = defineResource({
  type: "SshKey",
  kind: keyPairs,
  spec,
  read: (key) => ({ name: key.KeyName, publicKey: withoutComment(key.PublicKey ?? "") }),
  async create(ctx, { name, spec, TagSpecifications }) {
    const KeyName = spec.name ?? uniqueName(ctx.services.cloud.owner, name);
    const PublicKeyMaterial = Buffer.from(spec.publicKey);
    const { KeyPairId } = await ec2(ctx, "ImportKeyPair", { KeyName, PublicKeyMaterial, TagSpecifications });
    return { KeyPairId, KeyName, PublicKey: spec.publicKey };
  },
  repeatable: true,
  delete: (ctx, { raw }) => ec2(ctx, "DeleteKeyPair", { KeyName: raw.KeyName }),

  outputs: { name: ({ name }) => name },
  terraform(tf, { name, spec, tags }) {
    const key_name = spec.name ?? uniqueName(tags[OWNER], name);
    const key = tf.resource("aws_key_pair", { key_name, public_key: spec.publicKey, tags });
    return { id: key("key_pair_id"), name: key("key_name") };
  },
});
