// What the docs' fragments take as given. Anything else that a fragment names is imported from the packages.
import { Vpc } from "@taskwright/aws";

export { hostname } from "node:os";
export { Secret } from "@taskwright/stores";

export const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
export const vpcId = vpc.out.id;

interface Settings {
  fifo?: boolean;
  retention: number;
}
type Stored = Settings & { id: string; name: string; url: string };

export declare class Broker {
  constructor(url: string, owner: string);
  get(name: string): Promise<Stored | undefined>;
  listOurs(): Promise<Stored[]>;
  create(name: string, settings: Settings): Promise<Stored>;
  update(id: string, settings: Settings): Promise<Stored>;
  delete(id: string): Promise<void>;
}

export declare const Queue: import("@taskwright/core").AnyTaskType<{ broker: Broker }>;
