import type { IpPermission, SecurityGroupRule as RawRule } from "@aws-sdk/client-ec2";
import { z } from "@taskwright/core";
import { canonicalCidr, checked, idOf, ipv4Cidr, ipv6Cidr } from "../../schemas.ts";

export type Direction = "ingress" | "egress";

const NUMBERED: Record<string, "all" | "icmp" | "tcp" | "udp" | "icmpv6"> = {
  "-1": "all",
  1: "icmp",
  6: "tcp",
  17: "udp",
  58: "icmpv6",
};
const portNumber = z.int().min(0).max(65_535);
const byte = z.int().min(0).max(255);

/** The only characters that EC2 takes in the name or description of a group or a rule. */
export const groupText: z.ZodType<string, string> = checked(
  (text) => /^[\w .:/()#,@[\]+=&;{}!$*-]{0,255}$/.test(text),
  "at most 255 of a-z, A-Z, 0-9, space and ._-:/()#,@[]+=&;{}!$*",
);

export const ruleFields = {
  /** A name, or an IP protocol's number. */
  protocol: z
    .union(
      [z.enum(["tcp", "udp", "icmp", "icmpv6", "all"]), byte],
      "expected tcp, udp, icmp, icmpv6, all or a number up to 255",
    )
    .transform((protocol) => NUMBERED[protocol] ?? protocol),
  /** One port, or the first and last of a range. */
  port: z
    .union([portNumber, z.tuple([portNumber, portNumber])], "expected a port up to 65535, or [first, last]")
    .refine((port) => !Array.isArray(port) || port[0] <= port[1], "the first port is above the last")
    .transform((port) => (Array.isArray(port) && port[0] === port[1] ? port[0] : port))
    .optional(),
  /** Without these, an ICMP rule covers every type or code. */
  icmpType: byte.optional(),
  icmpCode: byte.optional(),
  cidr: ipv4Cidr.optional(),
  ipv6Cidr: ipv6Cidr.optional(),
  peerGroupId: idOf("sg").optional(),
  prefixListId: idOf("pl").optional(),
  description: groupText
    .nullish()
    .transform((text) => (text === "" ? null : text))
    .optional(),
};

/** Some traffic and one peer, in the one spelling that the schemas leave. */
export type Rule = z.output<z.ZodObject<typeof ruleFields>>;

export const PEERS = ["cidr", "ipv6Cidr", "peerGroupId", "prefixListId"] as const;

/** Why a rule's fields do not fit together, if they do not. EC2 would ignore some, and open more than was meant. */
export function problemWith(
  rule: Partial<Record<keyof Rule | "self", unknown>>,
  peers: readonly (keyof typeof rule)[],
): string | undefined {
  const { protocol, port, icmpType, icmpCode } = rule;
  const hasPorts = protocol === "tcp" || protocol === "udp";
  if (peers.filter((peer) => rule[peer] !== undefined).length !== 1)
    return `a rule needs exactly one of ${peers.join(", ")}`;
  if (hasPorts && port === undefined) return `a ${protocol} rule needs a port. For every port, write [0, 65535]`;
  if (!hasPorts && port !== undefined) return "only a tcp or udp rule has a port";
  if (icmpType !== undefined && !isIcmp(protocol)) return "only an icmp or icmpv6 rule has an icmpType";
  return icmpCode !== undefined && icmpType === undefined ? "an icmpCode needs an icmpType" : undefined;
}

function isIcmp(protocol: unknown): boolean {
  return protocol === "icmp" || protocol === "icmpv6";
}

/** Such as `tcp 22 from 10.0.0.0/8`. A group cannot have two rules with one label. */
export function labelOf(direction: Direction, rule: Rule, show: (peer: string) => string = String): string {
  const { protocol, port, icmpType, icmpCode } = rule;
  const peer = rule.cidr ?? rule.ipv6Cidr ?? rule.peerGroupId ?? rule.prefixListId ?? "itself";
  const words = [protocol, Array.isArray(port) ? port.join("-") : port, icmpType, icmpCode];
  return [...words.filter((word) => word !== undefined), direction === "ingress" ? "from" : "to", show(peer)].join(" ");
}

export function trafficOf({ protocol, port, icmpType = -1, icmpCode = -1 }: Rule): {
  IpProtocol: string;
  FromPort: number;
  ToPort: number;
} {
  const [FromPort, ToPort] = Array.isArray(port) ? port : [port ?? icmpType, port ?? icmpCode];
  return { IpProtocol: protocol === "all" ? "-1" : String(protocol), FromPort, ToPort };
}

export function toPermission(rule: Rule): IpPermission {
  const Description = rule.description ?? undefined;
  return {
    ...trafficOf(rule),
    ...(rule.cidr && { IpRanges: [{ CidrIp: rule.cidr, Description }] }),
    ...(rule.ipv6Cidr && { Ipv6Ranges: [{ CidrIpv6: rule.ipv6Cidr, Description }] }),
    ...(rule.peerGroupId && { UserIdGroupPairs: [{ GroupId: rule.peerGroupId, Description }] }),
    ...(rule.prefixListId && { PrefixListIds: [{ PrefixListId: rule.prefixListId, Description }] }),
  };
}

export function fromRawRule(raw: RawRule): Rule {
  const { IpProtocol = "-1", FromPort = -1, ToPort = -1 } = raw;
  const protocol = NUMBERED[IpProtocol] ?? (/^\d+$/.test(IpProtocol) ? Number(IpProtocol) : (IpProtocol as "tcp"));
  const icmp = (value: number): number | undefined => (isIcmp(protocol) && value >= 0 ? value : undefined);
  return {
    protocol,
    port: protocol !== "tcp" && protocol !== "udp" ? undefined : FromPort === ToPort ? FromPort : [FromPort, ToPort],
    icmpType: icmp(FromPort),
    icmpCode: icmp(ToPort),
    cidr: raw.CidrIpv4 && canonicalCidr(raw.CidrIpv4),
    ipv6Cidr: raw.CidrIpv6 && canonicalCidr(raw.CidrIpv6),
    peerGroupId: raw.ReferencedGroupInfo?.GroupId,
    prefixListId: raw.PrefixListId,
    description: raw.Description || undefined,
  };
}

/** A group lists the peers of the same traffic together. */
export function fromPermission({
  IpRanges = [],
  Ipv6Ranges = [],
  UserIdGroupPairs = [],
  PrefixListIds = [],
  ...traffic
}: IpPermission): Rule[] {
  return [
    ...IpRanges.map(({ CidrIp, Description }) => ({ CidrIpv4: CidrIp, Description })),
    ...Ipv6Ranges,
    ...UserIdGroupPairs.map(({ GroupId, Description }) => ({ ReferencedGroupInfo: { GroupId }, Description })),
    ...PrefixListIds,
  ].map((peer) => fromRawRule({ ...traffic, ...peer }));
}
