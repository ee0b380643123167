import { KeyObject, webcrypto } from "node:crypto";

/** A certificate and its private key, both in PEM. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

export interface Subject {
  /** The common name, which Kubernetes reads as the user. */
  readonly name: string;
  /** The organisations, which Kubernetes reads as groups. */
  readonly groups?: readonly string[];
  /** For a server: its DNS names and IPv4 addresses. */
  readonly hosts?: readonly string[];
}

export interface CertificateAuthority {
  readonly cert: string;
  issue(subject: Subject): Promise<KeyPair>;
}

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);

/** A throwaway authority for loopback servers and their clients. */
export async function certificateAuthority(): Promise<CertificateAuthority> {
  const x509 = await import("@peculiar/x509");
  const keys = await newKeys();
  const common = { signingAlgorithm: ALGORITHM, notBefore: new Date(Date.now() - 60_000) };
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: "CN=taskwright-testing",
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  });

  return {
    cert: `${root.toString("pem")}\n`,
    async issue({ name, groups = [], hosts = [] }) {
      const { publicKey, privateKey } = await newKeys();
      const names = hosts.map((value) => ({ type: /^[\d.]+$/.test(value) ? x509.IP : x509.DNS, value }) as const);
      const cert = await x509.X509CertificateGenerator.create({
        ...common,
        subject: [...groups.map((group) => ({ O: [group] })), { CN: [name] }],
        issuer: root.subject,
        publicKey,
        signingKey: keys.privateKey,
        extensions: names.length > 0 ? [new x509.SubjectAlternativeNameExtension(names)] : [],
      });
      const key = KeyObject.from(privateKey).export({ type: "sec1", format: "pem" });
      return { cert: `${cert.toString("pem")}\n`, key: key.toString() };
    },
  };
}
