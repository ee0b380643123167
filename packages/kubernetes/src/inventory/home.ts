import { setImmediate } from "node:timers/promises";
import { TryAgainLater } from "@taskwright/core";
import { OWNER, ownerOf } from "../annotations.ts";
import type { Ctx, Scene } from "../applier.ts";
import { createServerSide } from "../apply/server-side.ts";
import { isApiError } from "../client/errors.ts";
import { InventoryError } from "../errors.ts";
import { isDenied } from "../failures.ts";
import { parseObjectKey } from "../id.ts";
import type { LiveObjects } from "../live.ts";
import { withLastApplied } from "../merge/index.ts";
import type { KubernetesObject } from "../object.ts";
import type { Inventory } from "./inventory.ts";
import { NAMESPACES } from "./stored.ts";

export const homeKey = ({ namespace }: Inventory): string => `Namespace/${namespace}`;

function noHome(inventory: Inventory): string {
  return `the namespace ${inventory.namespace}, which is to hold ${inventory}, does not exist. Create it, or declare and apply it with the rest`;
}

/** Starts to read the Namespace of a new inventory, and lets the request leave before the set is checked. */
export async function lookAtHome(live: LiveObjects, inventory: Inventory): Promise<void> {
  void live.read(NAMESPACES, parseObjectKey(homeKey(inventory)));
  await setImmediate();
}

/**
 * Looks at the Namespace of an inventory that does not exist. A dry run says if there is no place for the inventory.
 * A Namespace with our mark was left by a run that was killed before it could list it, and counts as listed.
 */
export async function checkHome(ctx: Ctx, { inventory, members, live }: Scene): Promise<void> {
  const key = homeKey(inventory);
  const isApply = ctx.operation === "apply";
  if (inventory.stored || (isApply && members.has(key))) return;
  const id = parseObjectKey(key);
  const home = await live.read(NAMESPACES, id).catch((error) => (isDenied(error) ? null : Promise.reject(error)));
  if (home === undefined && isApply && ctx.dryRun) ctx.warn(`an apply would fail: ${noHome(inventory)}`);
  if (home && ownerOf(home) === inventory.id && !home.metadata.deletionTimestamp)
    inventory.listed = new Map([[key, id]]);
}

/** Creates the Namespace of a new inventory, if it is declared and was seen to be missing. */
export async function ensureHome(ctx: Ctx, scene: Scene): Promise<void> {
  const { inventory, members, live } = scene;
  const member = members.get(homeKey(inventory));
  if (inventory.stored || !member || member.invalid || member.createdEarly || !ctx.mayWrite(member.key)) return;
  if ((await live.read(NAMESPACES, member.id).catch(() => null)) === undefined) await createHome(ctx, scene);
}

/** Creates the inventory's Namespace, if it is declared. Its own task then applies the rest of its manifest. */
export async function createHome(ctx: Ctx, { inventory, members, client, options, live }: Scene): Promise<void> {
  const member = members.get(homeKey(inventory));
  if (!member || member.invalid || !ctx.mayWrite(member.key)) throw new InventoryError(noHome(inventory));
  const literal = (strings: object = {}) =>
    Object.fromEntries(Object.entries(strings).filter(([, value]) => typeof value === "string"));
  const { name, labels, annotations } = member.declared.metadata;
  const metadata = {
    name,
    labels: labels && literal(labels),
    annotations: { ...literal(annotations), [OWNER]: inventory.id },
  };
  const bare: KubernetesObject = { apiVersion: "v1", kind: "Namespace", metadata };
  const write = { fieldManager: options.fieldManager, signal: ctx.signal };
  try {
    const created = await (options.serverSide === false
      ? client.create(NAMESPACES, withLastApplied(bare), write)
      : createServerSide(client, NAMESPACES, bare, write));
    member.createdEarly = { manifest: bare, live: created };
  } catch (error) {
    live.forget(member.key);
    throw isApiError(error, 409) ? new TryAgainLater(`${member.key} was just created by someone else`) : error;
  }
}
