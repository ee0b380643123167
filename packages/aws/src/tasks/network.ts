import type { AnyTaskType } from "@taskwright/core";
import type { Ec2Services } from "../resource/definition.ts";
import { DhcpOptions } from "./dhcp-options.ts";
import { EgressOnlyInternetGateway } from "./egress-only-internet-gateway.ts";
import { ElasticIp } from "./elastic-ip.ts";
import { InternetGateway } from "./internet-gateway.ts";
import { NatGateway } from "./nat-gateway.ts";
import { Route } from "./route.ts";
import { RouteTable } from "./route-table.ts";
import { RouteTableAssociation } from "./route-table-association.ts";
import { Subnet } from "./subnet.ts";
import { Vpc } from "./vpc.ts";

export {
  DhcpOptions,
  EgressOnlyInternetGateway,
  ElasticIp,
  InternetGateway,
  NatGateway,
  Route,
  RouteTable,
  RouteTableAssociation,
  Subnet,
  Vpc,
};

export const networkTypes: readonly AnyTaskType<Ec2Services>[] = [
  Vpc,
  DhcpOptions,
  Subnet,
  InternetGateway,
  EgressOnlyInternetGateway,
  RouteTable,
  RouteTableAssociation,
  Route,
  ElasticIp,
  NatGateway,
];
