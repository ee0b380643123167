import { TryAgainLater } from "@taskwright/core";
import { OWNER } from "../annotations.ts";
import type { Ctx, Scene } from "../applier.ts";
import { createServerSide } from "../apply/server-side.ts";
import { isApiError } from "../client/errors.ts";
import { InventoryError } from "../errors.ts";
import { isDenied } from "../failures.ts";
import { withLastApplied } from "../merge/index.ts";
import type { KubernetesObject } from "../object.ts";
import type { Inventory } from "./inventory.ts";
import { NAMESPACES } from "./stored.ts";

export const homeKey = ({ namespace }: Inventory): string => `Namespace/${namespace}`;

function noHome(inventory: Inventory): string {
  return `the namespace ${inventory.namespace}, which is to hold ${inventory}, does not exist. Create it, or declare and apply it with the rest`;
}

/** Has a dry run say what a first apply would find: that there is no place for the inventory. */
export async function checkHome(ctx: Ctx, { inventory, members, client }: Scene): Promise<void> {
  if (!ctx.dryRun || inventory.stored || members.has(homeKey(inventory))) return;
  const home = client.get(NAMESPACES, { name: inventory.namespace }, { signal: ctx.signal });
  if (await home.catch((error) => isDenied(error) || Promise.reject(error))) return;
  ctx.warn(`an apply would fail: ${noHome(inventory)}`);
}

/** Creates the inventory's Namespace, if it is declared. Its own task then applies the rest of its manifest. */
export async function createHome(ctx: Ctx, { inventory, members, client, options }: Scene): Promise<void> {
  const member = members.get(homeKey(inventory));
  if (!member || member.invalid || !ctx.mayWrite(member.key)) throw new InventoryError(noHome(inventory));
  const literal = (strings: object = {}) =>
    Object.fromEntries(Object.entries(strings).filter(([, value]) => typeof value === "string"));
  const { name, labels, annotations } = member.declared.metadata;
  const metadata = { name, labels: literal(labels), annotations: { ...literal(annotations), [OWNER]: inventory.id } };
  const bare: KubernetesObject = { apiVersion: "v1", kind: "Namespace", metadata };
  const write = { fieldManager: options.fieldManager, signal: ctx.signal };
  try {
    if (options.serverSide === false) await client.create(NAMESPACES, withLastApplied(bare), write);
    else await createServerSide(client, NAMESPACES, bare, write);
    member.createdEarly = true;
  } catch (error) {
    throw isApiError(error, 409) ? new TryAgainLater(`${member.key} was just created by someone else`) : error;
  }
}
