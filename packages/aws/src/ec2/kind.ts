import type { Filter, ResourceType, Tag } from "@aws-sdk/client-ec2";
import type { Action, Cloud, Reply, Request } from "./cloud.ts";

export interface Tagged {
  readonly Tags?: Tag[] | undefined;
}

interface Traits<Raw> {
  /** Its name in `TagSpecifications`. */
  readonly resourceType: ResourceType;
  readonly id: (raw: Raw) => string | undefined;
  /** The filter that selects by id. Without one, a lookup by id lists them all. */
  readonly idFilter?: string;
  /**
   * For a kind whose deletion takes time, or that is still listed after it. One that has `failed` counts as gone,
   * unless the run saw it before that: then `ready` gets to say why.
   */
  readonly fate?: (raw: Raw) => "dying" | "gone" | "failed" | undefined;
}

/** How one kind of EC2 resource is read. `Raw` is the SDK's type for it. */
export interface Kind<Raw extends Tagged> extends Traits<Raw> {
  readonly describe: (cloud: Cloud, filters: Filter[]) => Promise<Raw[]>;
}

export interface KindDefinition<A extends Action, Raw> extends Traits<Raw> {
  readonly action: A;
  readonly items: (page: Reply<A>) => Raw[] | undefined;
  /** The largest `MaxResults` that the action takes, if it takes any. */
  readonly pageSize?: number;
}

export function defineKind<A extends Action, Raw extends Tagged>(definition: KindDefinition<A, Raw>): Kind<Raw> {
  const { action, items, pageSize, ...traits } = definition;
  return {
    ...traits,
    async describe(cloud, filters) {
      const request = { Filters: filters.length > 0 ? filters : undefined, MaxResults: pageSize } as Request<A>;
      return (await cloud.pages(action, request)).flatMap((page) => items(page) ?? []);
    },
  };
}

/** A filter that finds at least these values. `*`, `?` and `\` are special to EC2, so compare what comes back. */
export function filter(Name: string, values: readonly string[]): Filter {
  return { Name, Values: values.map((value) => value.replace(/[^\w./:@ -]+/g, "*")) };
}
