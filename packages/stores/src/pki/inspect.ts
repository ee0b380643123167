import { createPrivateKey, X509Certificate } from "node:crypto";
import { unlessInvalid } from "../format.ts";
import { type Identity, ipAddress, sorted } from "./request.ts";

export const SERVER_AUTH = "1.3.6.1.5.5.7.3.1";
export const CLIENT_AUTH = "1.3.6.1.5.5.7.3.2";

/** What a certificate says. Times are in milliseconds. */
export interface Facts extends Identity {
  readonly notBefore: number;
  readonly notAfter: number;
}

/** Reads with Node's own parser, so that a run that issues nothing never loads the X.509 library. */
export function inspectCertificate(pem: string): Facts {
  const certificate = new X509Certificate(pem);
  const { CN = "", O = [] } = certificate.toLegacyObject().subject ?? {};
  // Node escapes any comma inside a name.
  const names = certificate.subjectAltName?.split(", ") ?? [];
  const named = (kind: string): string[] =>
    names.filter((name) => name.startsWith(kind)).map((name) => name.slice(kind.length));
  const [server, client] = [SERVER_AUTH, CLIENT_AUTH].map((usage) => certificate.keyUsage?.includes(usage));
  return {
    usage: certificate.ca ? "ca" : server ? (client ? "peer" : "server") : client ? "client" : undefined,
    subject: String(CN),
    organizations: sorted([O].flat()),
    dnsNames: sorted(named("DNS:")),
    ipAddresses: sorted(named("IP Address:").map(ipAddress)),
    notBefore: Date.parse(certificate.validFrom),
    notAfter: Date.parse(certificate.validTo),
  };
}

export function isKeyOf(certificate: string, privateKey: string): boolean {
  return unlessInvalid(() => new X509Certificate(certificate).checkPrivateKey(createPrivateKey(privateKey))) ?? false;
}

export function isSignedBy(certificate: string, authority: string): boolean {
  const [signed, issuer] = [new X509Certificate(certificate), new X509Certificate(authority)];
  return signed.checkIssued(issuer) && signed.verify(issuer.publicKey);
}

export function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
