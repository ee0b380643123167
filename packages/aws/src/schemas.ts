import { SocketAddress } from "node:net";
import { z } from "@taskwright/core";
import { hasExpression } from "./terraform/expression.ts";

type Text = z.ZodType<string, string>;

/** A string that passes a test. On the terraform target it may be an expression, whose text says nothing. */
export function checked(test: (value: string) => boolean, expected: string): Text {
  return z.string().refine((value) => hasExpression(value) || test(value), {
    error: ({ input }) => `expected ${expected}, not ${JSON.stringify(input)}`,
  });
}

/** The id of a resource, such as `vpc-0a1b2c3d` for the prefix `vpc`. */
export function idOf(...prefixes: string[]): Text {
  const pattern = new RegExp(`^(${prefixes.join("|")})-[0-9a-z]+$`);
  return checked((value) => pattern.test(value), `an id that starts with ${prefixes.join("- or ")}-`);
}

/** A block as EC2 stores it: with its host bits cleared, and an IPv6 one in its shortest spelling. */
export function canonicalCidr(cidr: string): string {
  if (!isIpv4Cidr(cidr) && !isIpv6Cidr(cidr)) return cidr;
  const [address = "", length] = cidr.split("/");
  const hostBits = BigInt((cidr.includes(":") ? 128 : 32) - Number(length));
  return `${formatAddress((parseAddress(address) >> hostBits) << hostBits, cidr.includes(":"))}/${length}`;
}

/** The nth block of a length within an IPv6 block, or `undefined` if it has no such block. */
export function ipv6Subnet(block: string, length: number, index: number): string | undefined {
  const [address = "", outer] = block.split("/");
  if (length < Number(outer) || index >= 2 ** (length - Number(outer))) return undefined;
  return `${formatAddress(parseAddress(address) + (BigInt(index) << BigInt(128 - length)), true)}/${length}`;
}

export function isIpv4Cidr(value: string): boolean {
  return z.regexes.cidrv4.test(value);
}

export function isIpv6Cidr(value: string): boolean {
  return !value.includes(".") && IPV6_CIDR.safeParse(value).success;
}

const IPV6_CIDR = z.cidrv6();

export const ipv4Cidr: Text = checked(isIpv4Cidr, "an IPv4 block such as 10.0.0.0/16").transform(canonicalCidr);
/** The sizes that EC2 takes for a VPC or a subnet. */
export const networkCidr: Text = ipv4Cidr.pipe(
  checked((cidr) => /\/(1[6-9]|2[0-8])$/.test(cidr), "a block of /16 to /28"),
);
export const ipv6Cidr: Text = checked(isIpv6Cidr, "an IPv6 block such as 2001:db8::/56").transform(canonicalCidr);

function parseAddress(address: string): bigint {
  if (!address.includes(":")) return address.split(".").reduce((sum, part) => (sum << 8n) + BigInt(part), 0n);
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return BigInt(`0x${groups.map((group) => group.padStart(4, "0")).join("")}`);
}

function formatAddress(value: bigint, isIpv6: boolean): string {
  if (!isIpv6) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join(".");
  const address = value
    .toString(16)
    .padStart(32, "0")
    .replace(/.{4}(?!$)/g, "$&:");
  return new SocketAddress({ address, family: "ipv6" }).address;
}
