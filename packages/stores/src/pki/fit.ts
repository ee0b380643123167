import { type Change, diffValues } from "@taskwright/core";
import { unlessInvalid } from "../format.ts";
import { dateOf, type Facts, inspectCertificate, isKeyOf, isSignedBy } from "./inspect.ts";
import type { KeyMaterial, ReadonlyKeystore } from "./keystore.ts";
import { BACKDATING, type CertificateRequest, DAY, identityOf, lifetimeOf } from "./request.ts";

/**
 * How a certificate and its key fall short of a request, as changes for a plan. With none, they still fit.
 * It never reads the CA's key. A CA is compared only by who it is, since it is never reissued.
 */
export async function certificateChanges(
  keystore: ReadonlyKeystore,
  request: CertificateRequest,
  { certificate, privateKey }: KeyMaterial,
): Promise<Change[]> {
  const lifetime = lifetimeOf(request);
  const facts = unlessInvalid(() => inspectCertificate(certificate));
  if (!facts) return [{ path: ["certificate"], before: "unreadable", after: "reissued" }];

  const changes = Object.entries(identityOf(request)).flatMap(([name, wanted]) =>
    diffValues(facts[name as keyof Facts], wanted, { unordered: true }, [name]),
  );
  if (!isKeyOf(certificate, privateKey.reveal())) {
    changes.push({ path: ["certificate"], before: "for another key", after: "reissued" });
  }
  if (request.signer === undefined) return changes;

  const authority = await keystore.certificate(request.signer);
  if (!authority || !isSignedBy(certificate, authority)) {
    return [...changes, { path: ["signer"], before: "another CA", after: request.signer }];
  }
  return [...changes, ...validityChanges(facts, lifetime, inspectCertificate(authority).notAfter)];
}

export function issuedDays({ notBefore, notAfter }: Facts): number {
  return Math.round((notAfter - notBefore - BACKDATING) / DAY);
}

function validityChanges(facts: Facts, lifetime: number, authorityEnds: number): Change[] {
  const left = facts.notAfter - Date.now();
  const [before, after] = [issuedDays(facts), lifetime / DAY];
  // A new one would end with its CA as well, so every run would reissue it for nothing.
  const endsWithAuthority = facts.notAfter >= authorityEnds;
  if (endsWithAuthority ? before > after : before !== after) return [{ path: ["validDays"], before, after }];
  if (left > (endsWithAuthority ? 0 : lifetime / 3)) return [];
  return [
    {
      path: ["certificate"],
      before: `${left > 0 ? "expires" : "expired"} on ${dateOf(facts.notAfter)}`,
      after: "renewed",
    },
  ];
}
