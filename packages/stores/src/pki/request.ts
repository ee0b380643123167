import { isIP, isIPv6 } from "node:net";
import { domainToASCII } from "node:url";

export const USAGES = ["ca", "server", "client", "peer"] as const;

/** A `peer` is both a server and a client. */
export type Usage = (typeof USAGES)[number];

/** What a certificate should say. */
export interface CertificateRequest {
  readonly usage: Usage;
  /** The name of the CA in the keystore. A CA signs itself, and has none. */
  readonly signer?: string | undefined;
  /** The common name. */
  readonly subject: string;
  readonly organizations?: readonly string[] | undefined;
  readonly dnsNames?: readonly string[] | undefined;
  readonly ipAddresses?: readonly string[] | undefined;
  /** 3650 for a CA and 365 otherwise. A certificate never outlives its CA. */
  readonly validDays?: number | undefined;
}

/** Who a certificate is for, in one spelling, so that a request and a certificate can be compared. */
export interface Identity {
  readonly usage: Usage | undefined;
  readonly subject: string;
  readonly organizations: readonly string[];
  readonly dnsNames: readonly string[];
  readonly ipAddresses: readonly string[];
}

export const DAY = 86_400_000;
/** A certificate starts this much in the past, for peers whose clocks are behind. */
export const BACKDATING = 3_600_000;
const MOST_DAYS = 36_500;

export function lifetimeOf({ usage, validDays = usage === "ca" ? 3650 : 365 }: CertificateRequest): number {
  if (Number.isInteger(validDays) && validDays >= 1 && validDays <= MOST_DAYS) return validDays * DAY;
  throw new Error(`validDays must be a whole number from 1 to ${MOST_DAYS}`);
}

/** Throws for a request that would give a useless certificate. */
export function identityOf(request: CertificateRequest): Identity {
  const { usage, subject, organizations = [], dnsNames = [], ipAddresses = [] } = request;
  checkShape(request);
  if (![subject, ...organizations].every((text) => /^[^\p{Cc}\p{Cs}]+$/u.test(text ?? ""))) {
    throw new Error("subject and organizations must be text of one line, and not empty");
  }
  return {
    usage,
    subject,
    organizations: sorted(organizations),
    dnsNames: sorted(dnsNames.map(dnsName)),
    ipAddresses: sorted(ipAddresses.map(ipAddress)),
  };
}

/** Throws unless a certificate can be made as asked. */
export function checkRequest(request: CertificateRequest): void {
  identityOf(request);
  lifetimeOf(request);
}

/** Checks which fields go together, whatever their values. */
export function checkShape({ usage, signer, dnsNames = [], ipAddresses = [] }: CertificateRequest): void {
  const hasNames = dnsNames.length + ipAddresses.length > 0;
  if (!USAGES.includes(usage)) throw new Error(`usage must be one of ${USAGES.join(", ")}`);
  if (usage === "ca" && (signer !== undefined || hasNames))
    throw new Error("a CA has no signer, dnsNames or ipAddresses");
  if (usage !== "ca" && signer === undefined)
    throw new Error(`a ${usage} certificate needs a signer: the name of its CA`);
  if ((usage === "server" || usage === "peer") && !hasNames) {
    throw new Error(`a ${usage} certificate needs dnsNames or ipAddresses, since clients ignore its subject`);
  }
}

export function sorted(values: readonly string[]): string[] {
  return [...new Set(values)].sort();
}

export function ipAddress(address: string): string {
  if (!isIP(address) || address.includes("%"))
    throw new Error(`ipAddresses: ${JSON.stringify(address)} is not an IP address`);
  return isIPv6(address) ? new URL(`https://[${address}]`).hostname.slice(1, -1) : address;
}

function dnsName(name: string): string {
  const ascii = /[\s/\\?#%]/.test(name) ? "" : domainToASCII(name.replace(/\.$/, ""));
  if (isIP(name) || isIP(ascii)) throw new Error(`dnsNames: ${JSON.stringify(name)} belongs in ipAddresses`);
  if (ascii.length <= 253 && /^(\*\.)?[\w-]{1,63}(\.[\w-]{1,63})*$/.test(ascii)) return ascii;
  throw new Error(`dnsNames: ${JSON.stringify(name)} is not a DNS name`);
}
