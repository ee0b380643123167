import type { InventoryInfo } from "@taskwright/kubernetes";
import { objectKey } from "@taskwright/kubernetes";
import { stdout } from "../../output/stream.ts";
import type { StatusFlags } from "../commands/status.ts";
import { printColumns } from "../output/columns.ts";
import { type ObjectStatus, statusLine } from "../output/events.ts";
import { printJson } from "../output/json.ts";
import { idFields } from "../output/kapply-events.ts";
import { objectCells } from "../output/table.ts";

/** The least time between two tables. */
const PAUSE = 2000;

export interface StatusPrinter {
  update(object: ObjectStatus, inventory: InventoryInfo): void;
  end?(): void;
}

export function statusPrinter(flags: StatusFlags): StatusPrinter {
  const isShown = ({ status }: ObjectStatus): boolean => flags.statuses?.includes(status) ?? true;
  const labelOf = ({ namespace, name }: InventoryInfo): string =>
    flags.invType === "remote" ? `${namespace}/${name}` : "";
  if (flags.output === "table") return tables(flags, isShown, labelOf);

  return {
    update(object, inventory) {
      if (!isShown(object)) return;
      const { status, message } = object;
      if (flags.output !== "json") stdout.print([statusLine(object, labelOf(inventory))]);
      else printJson("status", { ...idFields(object), status, message, "inventory-name": inventory.name });
    },
  };
}

/** One table at the end. Someone who is watching gets a new one whenever something has changed. */
function tables(
  { pollUntil = "known" }: StatusFlags,
  isShown: (object: ObjectStatus) => boolean,
  labelOf: (inventory: InventoryInfo) => string,
): StatusPrinter {
  const isWatched = pollUntil === "forever" || (pollUntil !== "known" && stdout.isTerminal);
  const rows = new Map<string, string[]>();
  let timer: NodeJS.Timeout | undefined;
  let isStale = false;
  let isFirst = true;

  function draw(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!isStale) return;
    if (!isFirst) stdout.print([""]);
    printColumns(["INVENTORY", "NAMESPACE", "RESOURCE", "STATUS", "MESSAGE"], [...rows.values()]);
    isStale = isFirst = false;
  }

  return {
    update(object, inventory) {
      const label = labelOf(inventory);
      const id = `${label} ${objectKey(object)}`;
      if (isShown(object)) rows.set(id, [label, ...objectCells(object), object.status, object.message]);
      else if (!rows.delete(id)) return;
      isStale = true;
      if (isWatched) timer ??= setTimeout(draw, isFirst ? PAUSE / 4 : PAUSE);
    },
    end: draw,
  };
}
