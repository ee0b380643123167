import type { AnyTaskType } from "@taskwright/core";
import type { Ec2Services } from "../resource/definition.ts";
import { Subnet } from "./subnet.ts";
import { Vpc } from "./vpc.ts";

export { Subnet, Vpc };

export const networkTypes: readonly AnyTaskType<Ec2Services>[] = [Vpc, Subnet];
