import {
  type Change,
  type Changed,
  containsUnknown,
  type Desired,
  defineTask,
  field,
  type Spec,
  UNKNOWN,
  z,
} from "@taskwright/core";
import { explained } from "../errors.ts";
import { writesFiles } from "../root/claims.ts";
import { normalizePath } from "../root/paths.ts";
import { diffFile, writeFile } from "../tasks/managed-file.ts";
import { type Found, type Host, pathSteps } from "../tasks/path-task.ts";
import { permissionFields } from "../tasks/permissions.ts";

const pem = (label: string, what: string) =>
  z.string().regex(new RegExp(`-----BEGIN ${label}-----`), `must be the PEM text of ${what}, not a path`);

const fields = {
  /** The API server's URL. */
  server: z.url({ protocol: /^https$/, error: "must be an https URL" }),
  /** What signed the server's certificate. Without it, clients trust the system's CAs. */
  ca: pem("CERTIFICATE", "a certificate").optional(),
  certificate: pem("CERTIFICATE", "a certificate").optional(),
  privateKey: field(pem("(\\w+ )?PRIVATE KEY", "a key").optional(), { secret: true }),
  /** A bearer token, in place of a certificate and key. */
  token: field(z.string().trim().min(1).optional(), { secret: true }),
  namespace: z.string().min(1).optional(),
  owner: permissionFields.owner,
  group: permissionFields.group,
};

type KubeConfigSpec = Spec<typeof fields>;

const { find, follows, checkChanges, outputs } = pathSteps("File");

/**
 * A kubeconfig with its credentials inside it, which only its owner can read.
 * @example KubeConfig("/etc/shop/kubeconfig", { server, ca: node.out.ca, certificate: node.out.certificate, privateKey: node.out.privateKey })
 */
export const KubeConfig = defineTask({
  type: "KubeConfig",
  spec: fields,
  ...writesFiles(({ name }) => [name]),
  normalizeName: normalizePath,
  checkSpec({ planned }) {
    const given = (["certificate", "privateKey", "token"] as const)
      .filter((name) => planned[name] !== undefined)
      .join();
    if (given !== "certificate,privateKey" && given !== "token")
      throw new Error("give certificate and privateKey, or token");
  },
  find,
  follows,
  checkChanges,
  diff: explained(diff),
  render: { local: explained(write) },
  outputs,
});

function diff(ctx: Host, { name, spec, planned }: Desired<KubeConfigSpec>): Promise<Change[]> {
  const { owner, group, ...rest } = planned;
  const contents = containsUnknown(rest) ? UNKNOWN : format(spec);
  return diffFile(ctx, name, { contents, mode: 0o600, owner, group, isSecret: true });
}

function write(ctx: Host, { name, spec, changes }: Changed<KubeConfigSpec, Found>): Promise<void> {
  const contents = changes.some(({ path }) => path[0] === "contents") ? format(spec) : undefined;
  return writeFile(ctx, name, { contents, mode: 0o600, owner: spec.owner, group: spec.group, isSecret: true });
}

/** As JSON, which every client reads, and in which any text stays text. */
function format({ server, ca, certificate, privateKey, token, namespace }: KubeConfigSpec): string {
  const name = "default";
  const data = (text: string | undefined): string | undefined => text && Buffer.from(text).toString("base64");
  const user = { "client-certificate-data": data(certificate), "client-key-data": data(privateKey), token };
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster: { server, "certificate-authority-data": data(ca) } }],
    users: [{ name, user }],
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
