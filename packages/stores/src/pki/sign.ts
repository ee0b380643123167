import "reflect-metadata/lite";
import { createPrivateKey, createPublicKey, randomBytes, webcrypto } from "node:crypto";
import * as x509 from "@peculiar/x509";
import { CLIENT_AUTH, SERVER_AUTH } from "./inspect.ts";
import type { KeyMaterial } from "./keystore.ts";
import { BACKDATING, type CertificateRequest, identityOf, lifetimeOf } from "./request.ts";

const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const PURPOSES = { server: [SERVER_AUTH], client: [CLIENT_AUTH], peer: [SERVER_AUTH, CLIENT_AUTH] };

/** Makes a certificate for a key, which signs it too unless there is an authority. Import this module lazily. */
export async function sign(request: CertificateRequest, privateKey: string, authority?: KeyMaterial): Promise<string> {
  const { subject, organizations, dnsNames, ipAddresses } = identityOf(request);
  const { usage } = request;
  const issuer = authority && new x509.X509Certificate(authority.certificate);
  const publicKey = new x509.PublicKey(createPublicKey(privateKey).export({ type: "spki", format: "der" }));
  const signingKey = createPrivateKey(authority?.privateKey.reveal() ?? privateKey).export({
    type: "pkcs8",
    format: "der",
  });
  // A plain string would be parsed for escapes.
  const name = new x509.Name([
    ...organizations.map((utf8String) => ({ O: [{ utf8String }] })),
    { CN: [{ utf8String: subject }] },
  ]);
  const alternatives = [
    ...dnsNames.map((value) => ({ type: "dns" as const, value })),
    ...ipAddresses.map((value) => ({ type: "ip" as const, value })),
  ];
  const { digitalSignature, keyCertSign, cRLSign } = x509.KeyUsageFlags;
  const issuerKeyId = issuer?.getExtension(x509.SubjectKeyIdentifierExtension)?.keyId;
  const now = Date.now();

  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: `01${randomBytes(16).toString("hex")}`,
    subject: name,
    issuer: issuer?.subjectName ?? name,
    notBefore: new Date(now - BACKDATING),
    notAfter: new Date(Math.min(now + lifetimeOf(request), issuer?.notAfter.getTime() ?? Infinity)),
    publicKey,
    signingKey: await webcrypto.subtle.importKey("pkcs8", signingKey, ECDSA, false, ["sign"]),
    signingAlgorithm: ECDSA,
    extensions: [
      new x509.BasicConstraintsExtension(usage === "ca", undefined, true),
      new x509.KeyUsagesExtension(digitalSignature | (usage === "ca" ? keyCertSign | cRLSign : 0), true),
      await x509.SubjectKeyIdentifierExtension.create(publicKey),
      ...(issuerKeyId ? [new x509.AuthorityKeyIdentifierExtension(issuerKeyId)] : []),
      ...(usage === "ca" ? [] : [new x509.ExtendedKeyUsageExtension(PURPOSES[usage])]),
      ...(alternatives.length > 0 ? [new x509.SubjectAlternativeNameExtension(alternatives)] : []),
    ],
  });
  return `${certificate.toString("pem").trimEnd()}\n`;
}
