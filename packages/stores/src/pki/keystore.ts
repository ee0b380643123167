import { createPrivateKey } from "node:crypto";
import { Secret, type Setup, z } from "@taskwright/core";
import type { ConfigBase, ReadonlyConfigBase } from "../base/config-base.ts";
import { checkEntryName, defineFormat, survivor, unlessInvalid } from "../format.ts";
import { certificateChanges } from "./fit.ts";
import { inspectCertificate, isKeyOf } from "./inspect.ts";
import { authorityFor, generateKey, signRequest } from "./issue.ts";
import { checkReissue } from "./reissue.ts";
import { type CertificateRequest, checkRequest } from "./request.ts";

/** A certificate and its private key, both as PEM. */
export interface KeyMaterial {
  readonly certificate: string;
  readonly privateKey: Secret;
}

/** A keystore, for those who only read it. */
export interface ReadonlyKeystore {
  readonly location: string | undefined;
  /** Reads no private key, so it needs no access to one. */
  certificate(name: string): Promise<string | undefined>;
  keypair(name: string): Promise<KeyMaterial | undefined>;
}

/** Named keypairs in a config base. It has no way to replace a key or a CA, or to delete anything. */
export interface Keystore extends ReadonlyKeystore {
  /** Creates the keypair, or reissues its certificate if that no longer fits the request. Gives what is stored. */
  ensure(name: string, request: CertificateRequest): Promise<KeyMaterial>;
}

const pem = (parse: (text: string) => unknown) => z.string().refine((text) => unlessInvalid(() => parse(text)));
const KEY = defineFormat("key", z.object({ privateKey: pem(createPrivateKey) }));
const CERTIFICATE = defineFormat("certificate", z.object({ certificate: pem(inspectCertificate) }));

const keyFile = (name: string): string => `pki/private/${checkEntryName(name)}.json`;
const certificateFile = (name: string): string => `pki/issued/${checkEntryName(name)}.json`;

/** `conceal` is told each private key, so that a run can mask it. */
export function openReadonlyKeystore(base: ReadonlyConfigBase, conceal: Setup["conceal"] = () => {}): ReadonlyKeystore {
  const certificateOf = async (name: string): Promise<string | undefined> =>
    (await CERTIFICATE.read(base, certificateFile(name)))?.certificate;

  return {
    location: base.location,
    certificate: certificateOf,
    async keypair(name) {
      // The key is stored first, so whoever sees a certificate must find its key.
      const certificate = await certificateOf(name);
      const key = await KEY.read(base, keyFile(name));
      conceal(key?.privateKey);
      if (!certificate) return undefined;
      if (key && isKeyOf(certificate, key.privateKey)) return { certificate, privateKey: new Secret(key.privateKey) };
      const problem = key ? "is not the key of" : "is missing, and is needed for";
      throw new Error(
        `${base.location}/${keyFile(name)} ${problem} ${certificateFile(name)}. Restore it from a backup`,
      );
    },
  };
}

export function openKeystore(base: ConfigBase, conceal?: Setup["conceal"]): Keystore {
  const keystore = openReadonlyKeystore(base, conceal);

  /** A key is written once. So whichever of several racing certificates is stored last, it fits the key. */
  async function keyFor(name: string): Promise<Secret> {
    await base.create(keyFile(name), KEY.encode({ privateKey: generateKey().reveal() }));
    return new Secret(survivor(await KEY.read(base, keyFile(name)), `the key ${name}`).privateKey);
  }

  async function ensure(name: string, request: CertificateRequest): Promise<KeyMaterial> {
    // A bad request must not leave a key behind.
    checkRequest(request);
    const stored = await keystore.keypair(name);
    if (stored) {
      const changes = await certificateChanges(keystore, request, stored);
      if (changes.length === 0) return stored;
      checkReissue(stored.certificate, request.usage, changes);
    }

    const authority = request.signer === undefined ? undefined : await authorityFor(keystore, request.signer);
    const privateKey = stored?.privateKey ?? (await keyFor(name));
    const certificate = await signRequest(request, privateKey, authority);
    const file = CERTIFICATE.encode({ certificate });
    if (stored) await base.write(certificateFile(name), file);
    // The winner of the race may have been asked for something else.
    else if (!(await base.create(certificateFile(name), file))) return ensure(name, request);
    return survivor(await keystore.keypair(name), `the keypair ${name}`);
  }

  return { ...keystore, ensure };
}
