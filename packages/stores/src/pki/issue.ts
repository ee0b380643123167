import { generateKeyPairSync } from "node:crypto";
import { Secret } from "@taskwright/core";
import { dateOf, inspectCertificate } from "./inspect.ts";
import type { KeyMaterial, ReadonlyKeystore } from "./keystore.ts";
import type { CertificateRequest } from "./request.ts";

/** A request that a CA in the keystore signs. */
export interface SignedRequest extends CertificateRequest {
  readonly usage: "server" | "client" | "peer";
  readonly signer: string;
}

/**
 * Issues a certificate from a CA in the keystore, and stores nothing. It makes a key unless it is given one.
 * @example await issueCertificate(keystore, { usage: "client", signer: "ca", subject: "kubelet" });
 */
export async function issueCertificate(
  keystore: ReadonlyKeystore,
  request: SignedRequest,
  privateKey: Secret = generateKey(),
): Promise<KeyMaterial> {
  const authority = await authorityFor(keystore, request.signer);
  return { certificate: await signRequest(request, privateKey, authority), privateKey };
}

/** Throws unless the keystore has a CA of this name that can sign now. */
export async function authorityFor(keystore: ReadonlyKeystore, signer: string): Promise<KeyMaterial> {
  const authority = await keystore.keypair(signer);
  if (!authority) throw new Error(`its signer "${signer}" is not in the keystore at ${keystore.location}`);
  const { usage, notAfter } = inspectCertificate(authority.certificate);
  if (usage !== "ca") throw new Error(`its signer "${signer}" is not a CA`);
  if (notAfter <= Date.now()) throw new Error(`its signer "${signer}" expired on ${dateOf(notAfter)}`);
  return authority;
}

export async function signRequest(request: CertificateRequest, key: Secret, authority?: KeyMaterial): Promise<string> {
  const { sign } = await import("./sign.ts");
  return sign(request, key.reveal(), authority);
}

export function generateKey(): Secret {
  const { privateKey } = generateKeyPairSync("ec", {
    namedCurve: "P-256",
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  return new Secret(privateKey);
}
