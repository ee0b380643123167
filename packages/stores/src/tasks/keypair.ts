import { type Context, containsUnknown, defineTask, diffValues, type Secret, type TaskType, z } from "@taskwright/core";
import { isRemote } from "../base/open.ts";
import { checkEntryName } from "../format.ts";
import { certificateChanges, issuedDays } from "../pki/fit.ts";
import { dateOf, inspectCertificate } from "../pki/inspect.ts";
import { authorityFor } from "../pki/issue.ts";
import type { KeyMaterial, Keystore } from "../pki/keystore.ts";
import { checkReissue } from "../pki/reissue.ts";
import { type CertificateRequest, checkShape, DAY, identityOf, lifetimeOf, USAGES } from "../pki/request.ts";
import { skipUnlessLive } from "./describing.ts";

export interface KeypairSpec extends Omit<CertificateRequest, "subject"> {
  /** The common name. The default is the task's name. */
  readonly subject?: string | undefined;
}

export interface KeypairOutputs {
  /** Its name in the keystore, for another keypair's `signer`. */
  readonly name: string;
  /** As PEM. */
  readonly certificate: string;
  /** As PKCS #8 PEM. */
  readonly privateKey: Secret;
}

type Services = { readonly keystore: Keystore };

const names = z.array(z.string()).max(1000).readonly().optional();

const requestOf = (name: string, spec: KeypairSpec): CertificateRequest => ({ ...spec, subject: spec.subject ?? name });

/**
 * A key and its certificate in the keystore. No run replaces a key or a CA, or deletes a keypair.
 * @example const api = Keypair("api", { usage: "server", signer: ca.out.name, dnsNames: ["api.example.com"] });
 */
export const Keypair: TaskType<Services, KeypairSpec, KeypairOutputs> = defineTask({
  type: "Keypair",
  spec: {
    usage: z.enum(USAGES),
    signer: z.string("expected the name of a CA, such as ca.out.name").optional(),
    subject: z.string().optional(),
    organizations: names,
    dnsNames: names,
    ipAddresses: names,
    validDays: z.int().optional(),
  },
  normalizeName: checkEntryName,
  checkSpec({ name, spec }) {
    checkShape(requestOf(name, spec));
    lifetimeOf(requestOf(name, spec));
  },
  follows: (_, { known }) => (known.signer === undefined ? [] : [`Keypair/${known.signer}`]),

  async find(ctx: Context<Services>, { name, known }): Promise<Partial<KeyMaterial> | undefined> {
    const { keystore } = ctx.services;
    if (!ctx.target.live) return isRemote(keystore.location) ? {} : { certificate: await keystore.certificate(name) };
    const stored = await keystore.keypair(name);
    if (stored) warnAboutAuthority(ctx, stored.certificate, known.validDays);
    return stored;
  },
  diff(ctx, { name, spec, actual }) {
    if (!ctx.target.live) return [];
    const request = requestOf(name, spec);
    if (actual) return certificateChanges(ctx.services.keystore, request, actual as KeyMaterial);
    const wanted = { ...identityOf(request), signer: request.signer, validDays: lifetimeOf(request) / DAY };
    return diffValues({}, wanted).filter(({ after }) => !Array.isArray(after) || after.length > 0);
  },
  async checkChanges(ctx, { known, actual, changes }) {
    const { usage, signer } = known;
    if (usage && actual?.certificate && !containsUnknown(changes)) checkReissue(actual.certificate, usage, changes);
    if (signer === undefined) return;
    const declared = ctx.allTasks.find(({ key }) => key === `Keypair/${signer}`);
    const isPlanned = ctx.dryRun && declared?.spec.usage === "ca" && ctx.outcome(declared)?.status === "created";
    if (!isPlanned) await authorityFor(ctx.services.keystore, signer);
  },
  render: (ctx, { name, spec }) => ctx.services.keystore.ensure(name, requestOf(name, spec)),
  ready: skipUnlessLive,

  outputs: {
    name: (_, { name }) => name,
    certificate: ({ certificate }) => certificate as string,
    privateKey: ({ privateKey }) => privateKey as Secret,
  },
  volatile: ["certificate"],
});

function warnAboutAuthority(ctx: Context<unknown>, certificate: string, validDays: number | undefined): void {
  const facts = inspectCertificate(certificate);
  if (facts.usage !== "ca") return;
  const days = issuedDays(facts);
  const left = facts.notAfter - Date.now();
  if (left < Math.min(365, days / 3) * DAY) {
    ctx.warn(
      `this CA ${left > 0 ? "expires" : "expired"} on ${dateOf(facts.notAfter)}, and with it all that it signed. ` +
        "It is never renewed: declare a new CA under another name, and move to it",
    );
  }
  if (validDays !== undefined && validDays !== days) {
    ctx.warn(`this CA keeps its ${days} days, not ${validDays}: a CA is never reissued`);
  }
}
