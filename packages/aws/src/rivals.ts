import { Ref, type Task } from "@taskwright/core";
import { canonicalCidr } from "./schemas.ts";

/** The fields that name a place which holds only one thing of a type. */
const PLACES: Record<string, readonly string[]> = {
  DhcpOptions: ["vpcId"],
  InternetGateway: ["vpcId"],
  EgressOnlyInternetGateway: ["vpcId"],
  NatGateway: ["allocationId"],
  RouteTableAssociation: ["subnetId"],
  Route: ["routeTableId", "destination"],
};

/** Each route takes one of its table's 50 tags, and the table has four of its own. */
const MOST_ROUTES = 46;

/** Refuses tasks that want one place. A dry run could not tell by ids, which may not exist yet. */
export function checkRivals(tasks: readonly Task[]): void {
  const refs = new Map<unknown, number>();
  const spell = (value: unknown): unknown => {
    if (!(value instanceof Ref)) return typeof value === "string" ? canonicalCidr(value) : undefined;
    if (!refs.has(value)) refs.set(value, refs.size);
    return refs.get(value);
  };
  const holders = new Map<string, string>();
  const routes = new Map<unknown, number>();

  for (const { type, key, spec } of tasks) {
    const fields = Object.hasOwn(PLACES, type) ? PLACES[type] : undefined;
    const values = fields?.map((name) => spell(spec?.[name]));
    if (!values || values.includes(undefined)) continue;
    const place = JSON.stringify([type, ...values]);
    const holder = holders.get(place) ?? key;
    if (holder !== key)
      throw new Error(`${holder} and ${key} have the same ${fields?.join(" and ")}, and only one can`);
    holders.set(place, key);

    if (type !== "Route") continue;
    const count = (routes.get(values[0]) ?? 0) + 1;
    if (count > MOST_ROUTES)
      throw new Error(`${key}: a table takes at most ${MOST_ROUTES} Route tasks. A prefix list can join destinations`);
    routes.set(values[0], count);
  }
}
