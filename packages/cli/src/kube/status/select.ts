import { type connect, type InventoryInfo, listInventories, readInventory } from "@taskwright/kubernetes";
import { printWarning } from "../../output/diagnostics.ts";
import type { StatusFlags } from "../commands/status.ts";
import { inputPaths, STDIN } from "../input.ts";

export type Client = Awaited<ReturnType<typeof connect>>;

/** The inventories that the flags choose, each with only its chosen objects. */
export async function selectInventories(
  client: Client,
  paths: readonly string[],
  flags: StatusFlags,
): Promise<InventoryInfo[]> {
  const inventories = await (flags.invType === "remote" ? remote : local)(client, paths, flags);
  return inventories.map((inventory) => ({
    ...inventory,
    objects: inventory.objects.filter(({ namespace }) => flags.namespaces?.includes(namespace) ?? true),
  }));
}

async function local(client: Client, paths: readonly string[], flags: StatusFlags): Promise<InventoryInfo[]> {
  if (flags.invNames) throw new Error("--inv-names chooses among the cluster's inventories. Add --inv-type remote");
  const input = paths.length === 0 && flags.inventory !== undefined ? undefined : inputPaths(paths);
  if (input?.includes(STDIN) && input.length > 1) throw new Error("status reads either paths or stdin, not both");

  const manifests = input?.includes(STDIN) ? process.stdin : input;
  const inventory = await readInventory(client, { inventory: flags.inventory, manifests });
  if (!inventory.exists) reportMissing(`${inventory.namespace}/${inventory.name}`, flags);
  return [inventory];
}

async function remote(client: Client, paths: readonly string[], flags: StatusFlags): Promise<InventoryInfo[]> {
  if (paths.length > 0 || flags.inventory !== undefined) {
    throw new Error("--inv-type remote takes no manifests and no --inventory. Choose with --inv-names");
  }
  const all = await listInventories(client, { namespace: flags.namespace });
  for (const wanted of flags.invNames ?? []) if (!all.some(({ name }) => name === wanted)) reportMissing(wanted, flags);
  return all.filter(({ name }) => flags.invNames?.includes(name) ?? true);
}

/** A mistyped name must not pass for "everything is ready". */
function reportMissing(name: string, { pollUntil }: StatusFlags): void {
  const message = `the inventory ${name} does not exist`;
  if (pollUntil === "current") throw new Error(message);
  printWarning(message);
}
