import { connect, type InventoryInfo, objectKey, parseObjectKey, watchStatus } from "@taskwright/kubernetes";
import { printNote } from "../../output/diagnostics.ts";
import { count } from "../../output/words.ts";
import type { StatusFlags } from "../commands/status.ts";
import { limited, whyStopped } from "../limit.ts";
import { withJsonErrors } from "../output/json.ts";
import { statusPrinter } from "./printers.ts";
import { type Client, selectInventories } from "./select.ts";

const GOALS = { known: "read", current: "Current", deleted: "NotFound", forever: undefined };
const MOST_NAMES = 5;

/** Prints statuses until `--poll-until` is met, and throws if it is not. */
export async function showStatus(paths: readonly string[], flags: StatusFlags): Promise<void> {
  const { kubeconfig, context, namespace, output, timeout } = flags;
  await withJsonErrors(output, async () => {
    const client = await connect({ kubeconfig, context, namespace });
    try {
      const work = async (signal: AbortSignal): Promise<void> => {
        const inventories = await unlessStopped(selectInventories(client, paths, flags), signal);
        await follow(client, inventories, flags, signal);
      };
      await limited({ timeout, writes: false }, work);
    } finally {
      client.close();
    }
  });
}

async function follow(
  client: Client,
  inventories: readonly InventoryInfo[],
  flags: StatusFlags,
  signal: AbortSignal,
): Promise<void> {
  const listedBy = new Map<string, InventoryInfo[]>();
  for (const inventory of inventories) {
    for (const key of inventory.objects.map(objectKey)) listedBy.set(key, [...(listedBy.get(key) ?? []), inventory]);
  }
  if (listedBy.size === 0) return printNote("There are no objects to report on.");

  const { pollUntil = "known", pollPeriod } = flags;
  const goal = GOALS[pollUntil];
  const printer = statusPrinter(flags);
  const pending = new Set(listedBy.keys());
  const unknown = new Set<string>();
  const updates = watchStatus(client, [...pending].map(parseObjectKey), {
    pollPeriod: pollPeriod || undefined,
    signal,
  });
  try {
    for await (const object of updates) {
      const key = objectKey(object);
      for (const inventory of listedBy.get(key) ?? []) printer.update(object, inventory);
      pending[pollUntil === "known" || object.status === goal ? "delete" : "add"](key);
      unknown[object.status === "Unknown" ? "add" : "delete"](key);
      if (pending.size === 0) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    printer.end?.();
  }

  if (goal === undefined) return;
  if (pending.size > 0) throw new Error(`${whyStopped(signal)} with ${some(pending, `not ${goal} yet`)}`);
  if (unknown.size > 0) throw new Error(`there is no status for ${some(unknown, "that cannot be read")}`);
}

function some(keys: ReadonlySet<string>, what: string): string {
  const names = [...keys].slice(0, MOST_NAMES).join(", ");
  return `${count(keys.size, "object")} ${what}: ${names}${keys.size > MOST_NAMES ? ", …" : ""}`;
}

function unlessStopped<Value>(pending: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(new Error(whyStopped(signal))));
    pending.then(resolve, reject);
  });
}
