import type { RunEvent, Setup } from "@taskwright/core";
import type { ObjectId } from "./id.ts";
import type { Status } from "./status/rules/verdict.ts";

/** What the applier tells beyond the engine's own events. */
export type KubernetesEvent =
  /** `Pending` comes once the apply or delete has succeeded, and the object's outcome follows the wait's end. */
  | ({
      readonly type: "wait";
      readonly status: "Pending" | "Successful" | "Failed" | "Timeout";
      readonly until: "Current" | "NotFound";
    } & ObjectId)
  | ({ readonly type: "status"; readonly status: Status; readonly message: string } & ObjectId)
  /** Around the first and the last write of the inventory. */
  | { readonly type: "inventory"; readonly status: "Started" | "Finished" }
  /** Invalid input. What could not be read as an object has no id. */
  | { readonly type: "validation"; readonly objects: readonly ObjectId[]; readonly error: string };

const PREFIX = "kubernetes.";

export function emit(ctx: Setup, event: KubernetesEvent): void {
  ctx.emit(PREFIX + event.type, event);
}

/** The applier's event inside a run's `custom` event, if it is one. */
export function kubernetesEvent(event: RunEvent): KubernetesEvent | undefined {
  return event.type === "custom" && event.name.startsWith(PREFIX) ? (event.data as KubernetesEvent) : undefined;
}
