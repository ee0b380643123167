import {
  type Change,
  type Changed,
  type Context,
  containsUnknown,
  type Desired,
  defineTask,
  type Observed,
  type Secret,
  type Spec,
  UNKNOWN,
  z,
} from "@taskwright/core";
import {
  authorityFor,
  certificateChanges,
  checkRequest,
  issueCertificate,
  type ReadonlyKeystore,
} from "@taskwright/stores/readonly";
import { explained } from "../errors.ts";
import { writesFiles } from "../root/claims.ts";
import { normalizePath } from "../root/paths.ts";
import type { HostServices } from "../services.ts";
import { settled } from "../settled.ts";
import { diffFile, writeFile } from "../tasks/managed-file.ts";
import { checkParents, pathSteps } from "../tasks/path-task.ts";
import { permissionFields } from "../tasks/permissions.ts";
import { pathsOf, readIssued } from "./issued.ts";

type Issuer = Context<HostServices & { readonly keystore: ReadonlyKeystore }>;

const names = z.array(z.string()).max(1000).readonly().optional();

const fields = {
  /** A `peer` is both a server and a client. */
  usage: z.enum(["server", "client", "peer"]),
  /** The CA's name in the keystore, such as `ca.out.name`. */
  signer: z.string(),
  /** The common name. Kubernetes reads it as a client's user name. */
  subject: z.string(),
  /** Kubernetes reads these as a client's groups. */
  organizations: names,
  dnsNames: names,
  ipAddresses: names,
  /** The default is 365. */
  validDays: z.int().optional(),
  owner: permissionFields.owner,
  group: permissionFields.group,
};

type Request = Spec<typeof fields>;

export interface IssueCertOutputs {
  /** As PEM. */
  readonly certificate: string | undefined;
  /** As PEM. */
  readonly privateKey: Secret;
  /** The signer's certificate, as PEM. */
  readonly ca: string | undefined;
  readonly certificatePath: string;
  readonly keyPath: string;
}

interface Issued {
  readonly privateKey: Secret;
  readonly certificate?: string | undefined;
  readonly ca: unknown;
}

/**
 * A key that is made on the node and stays there, as `NAME.key`, and its certificate, as `NAME.crt`.
 * @example IssueCert("/etc/shop/pki/node", { usage: "client", signer: ca.out.name, subject: hostname() })
 */
export const IssueCert = defineTask<Issuer["services"], typeof fields, Issued, IssueCertOutputs>({
  type: "IssueCert",
  spec: fields,
  ...writesFiles(({ name }) => Object.values(pathsOf(name))),
  normalizeName(name) {
    if (/(\/|\.(crt|key|pem))$/.test(name)) throw new Error("name it by a path to which .crt and .key are added");
    return normalizePath(name);
  },
  checkSpec: ({ spec }) => checkRequest(spec),
  follows: (ctx: Issuer, task) => pathSteps("File").follows(ctx, { ...task, name: pathsOf(task.name).keyPath }),
  find: explained(find),
  diff: explained(diff),
  checkChanges: explained(check),
  render: { local: explained(write) },
  outputs: {
    certificate: ({ certificate }) => certificate,
    privateKey: ({ privateKey }) => privateKey,
    ca: ({ ca }) => ca as string | undefined,
    certificatePath: (_, { name }) => pathsOf(name).certificatePath,
    keyPath: (_, { name }) => pathsOf(name).keyPath,
  },
});

async function find(ctx: Issuer, { name, known: { signer } }: Desired<Request>): Promise<Issued | undefined> {
  const isKnown = signer !== undefined && !isPlanned(ctx, signer);
  const issued = readIssued(ctx, name);
  return issued && { ...issued, ca: isKnown ? await ctx.services.keystore.certificate(signer) : UNKNOWN };
}

async function diff(ctx: Issuer, task: Observed<Request, Issued | undefined>): Promise<Change[]> {
  const { owner, group } = task.planned;
  const { certificatePath, keyPath } = pathsOf(task.name);
  const permissions = async (file: string, path: string, mode: number): Promise<Change[]> =>
    (await diffFile(ctx, path, { mode, owner, group })).map((change) => ({ ...change, path: [file, ...change.path] }));

  const reasons = await reasonsToIssue(ctx, task);
  if (reasons.length > 0 && !issues(reasons)) reasons.push({ path: ["certificate"], after: "newly issued" });
  return [
    ...reasons,
    ...(await permissions("key", keyPath, 0o600)),
    ...(await permissions("crt", certificatePath, 0o644)),
  ];
}

async function reasonsToIssue(ctx: Issuer, task: Observed<Request, Issued | undefined>): Promise<Change[]> {
  const { owner, group, ...request } = task.planned;
  const fields = Object.entries(request).map(([name, after]) => ({ path: [name], after }));
  const { certificate, privateKey } = task.actual ?? {};
  if (certificate === undefined || !privateKey) return fields;
  if (containsUnknown(request)) return fields.filter(({ after }) => containsUnknown(after));
  return certificateChanges(ctx.services.keystore, task.spec, { certificate, privateKey });
}

async function check(ctx: Issuer, { name, spec, changes }: Changed<Request, Issued>): Promise<void> {
  checkParents(ctx, pathsOf(name).keyPath);
  if (issues(changes) && !isPlanned(ctx, spec.signer)) await authorityFor(ctx.services.keystore, spec.signer);
}

async function write(ctx: Issuer, { name, spec, actual, changes }: Changed<Request, Issued>): Promise<void> {
  const { owner, group } = spec;
  const { certificatePath, keyPath } = pathsOf(name);
  const issued = issues(changes) ? await issueCertificate(ctx.services.keystore, spec, actual?.privateKey) : undefined;
  const key = actual ? undefined : issued?.privateKey.reveal();
  ctx.conceal(key);
  // The key goes first and never changes, so a kill between the two is repaired by issuing again.
  if (changes.some(({ path }) => path[0] === "key"))
    await writeFile(ctx, keyPath, { contents: key, mode: 0o600, owner, group, isSecret: true });
  await writeFile(ctx, certificatePath, { contents: issued?.certificate, mode: 0o644, owner, group });
}

function issues(changes: readonly Change[]): boolean {
  return changes.some(({ path }) => path[0] === "certificate");
}

/** Whether a dry run has planned to create the CA. */
function isPlanned(ctx: Issuer, signer: string): boolean {
  return settled(ctx, `Keypair/${signer}`)?.status === "created" && ctx.dryRun;
}
