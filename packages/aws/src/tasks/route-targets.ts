import type { Route as RawRoute } from "@aws-sdk/client-ec2";
import { idOf } from "../schemas.ts";
import { hasExpression, quote } from "../terraform/expression.ts";

/** Each field of a route's target, with EC2's name for it and Terraform's. */
export const TARGETS = {
  gatewayId: { ec2: "GatewayId", terraform: "gateway_id" },
  natGatewayId: { ec2: "NatGatewayId", terraform: "nat_gateway_id" },
  egressOnlyGatewayId: { ec2: "EgressOnlyInternetGatewayId", terraform: "egress_only_gateway_id" },
  transitGatewayId: { ec2: "TransitGatewayId", terraform: "transit_gateway_id" },
  peeringConnectionId: { ec2: "VpcPeeringConnectionId", terraform: "vpc_peering_connection_id" },
  instanceId: { ec2: "InstanceId", terraform: "network_interface_id" },
  networkInterfaceId: { ec2: "NetworkInterfaceId", terraform: "network_interface_id" },
} as const;

export type TargetField = keyof typeof TARGETS;
export type Targets = { readonly [Field in TargetField]?: string | undefined };

export const TARGET_FIELDS = Object.keys(TARGETS) as readonly TargetField[];

export const targetSchemas = {
  /** An internet gateway, or a virtual private one. */
  gatewayId: idOf("igw", "vgw").optional(),
  natGatewayId: idOf("nat").optional(),
  egressOnlyGatewayId: idOf("eigw").optional(),
  transitGatewayId: idOf("tgw").optional(),
  peeringConnectionId: idOf("pcx").optional(),
  instanceId: idOf("i").optional(),
  networkInterfaceId: idOf("eni").optional(),
};

export function targetsOf(route: RawRoute | undefined): Targets {
  return Object.fromEntries(TARGET_FIELDS.map((name) => [name, route?.[TARGETS[name].ec2]]));
}

/** The one target that a checked spec sets. */
export function chosenTarget(spec: Targets): [TargetField, string] {
  const name = TARGET_FIELDS.find((each) => spec[each] !== undefined) as TargetField;
  return [name, spec[name] as string];
}

/** EC2's name and Terraform's for the field that takes a destination. */
export function destinationField(destination: string): {
  ec2: "DestinationCidrBlock" | "DestinationIpv6CidrBlock" | "DestinationPrefixListId";
  terraform: string;
} {
  const isLate = hasExpression(destination);
  if (isLate && !quote(destination).endsWith(".ipv6_cidr_block")) {
    throw new Error("Terraform must be told whether the destination is IPv4 or IPv6, so write it out");
  }
  if (isLate || destination.includes(":"))
    return { ec2: "DestinationIpv6CidrBlock", terraform: "destination_ipv6_cidr_block" };
  return destination.startsWith("pl-")
    ? { ec2: "DestinationPrefixListId", terraform: "destination_prefix_list_id" }
    : { ec2: "DestinationCidrBlock", terraform: "destination_cidr_block" };
}
