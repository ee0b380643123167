import type { Outcome, RunEvent } from "@taskwright/core";
import {
  type KubernetesEvent,
  kubernetesEvent,
  type ObjectId,
  objectKey,
  parseObjectKey,
} from "@taskwright/kubernetes";
import type { Request } from "../request.ts";
import { type Action, type Emit, Groups, type Result } from "./kapply-groups.ts";

/**
 * Retells a run as kapply's events. An outcome follows its object's wait, whereas kapply reports the write and then
 * the wait, so the start of a wait stands for the write's success.
 */
export class KapplyEvents {
  readonly #request: Request;
  readonly #emit: Emit;
  readonly #groups: Groups;
  /** The objects to apply that have no outcome yet. */
  readonly #toApply = new Set<string>();
  /** The objects whose write is reported, and whether their wait is still open. */
  readonly #waiting = new Map<string, boolean>();

  constructor(request: Request, emit: Emit) {
    this.#request = request;
    this.#emit = emit;
    this.#groups = new Groups(emit);
  }

  take(event: RunEvent): void {
    const own = kubernetesEvent(event);
    if (own) this.#takeOwn(own);
    else if (event.type === "outcome") this.#takeOutcome(event);
    else if (event.type === "error") this.#emit("error", { error: event.message });
    else if (event.type === "cancelled") this.#emit("error", { error: "interrupted" });
    else if (event.type === "summary") this.#groups.summarise();
    else if (event.type === "graph" && this.#request.operation === "apply") {
      for (const { key } of event.tasks) this.#toApply.add(key);
    }
  }

  #takeOwn(event: KubernetesEvent): void {
    if (event.type === "validation") {
      this.#emit("validation", { objects: event.objects.map(idFields), error: event.error });
    } else if (event.type === "inventory") {
      this.#groups.finish();
      this.#emit("group", { action: "Inventory", status: event.status });
    } else if (event.type === "status") {
      const { status, message } = event;
      if (this.#request.flags.statusEvents) this.#emit("status", { ...idFields(event), status, message });
    } else {
      const key = objectKey(event);
      const action = this.#actionOn(key);
      // The deletion that begins a replacement is a part of the apply.
      if (action === "Apply" && event.until === "NotFound") return;
      if (!this.#waiting.has(key)) this.#report(action, key, "Successful");
      this.#waiting.set(key, event.status === "Pending");
      this.#report("Wait", key, event.status);
    }
  }

  #takeOutcome(outcome: Outcome): void {
    const { key, reason } = outcome;
    const { dryRun, flags } = this.#request;
    const action = this.#actionOn(key);
    const result = resultOf(outcome);
    // kapply says nothing of an object that is already gone.
    if (outcome.action === "delete" && outcome.status === "unchanged") return;
    if (!this.#waiting.has(key)) {
      this.#report(action, key, result, result === "Successful" ? undefined : reason);
      const wouldWait = !dryRun && (action !== "Apply" || flags.reconcileTimeout);
      if (wouldWait && result !== "Successful") this.#report("Wait", key, "Skipped");
    } else if (this.#waiting.get(key)) {
      this.#report("Wait", key, outcome.error?.name === "DeadlineExceeded" ? "Timeout" : result);
    }
    this.#waiting.delete(key);
    if (this.#toApply.delete(key) && this.#toApply.size === 0) this.#groups.finish();
  }

  #actionOn(key: string): Action {
    if (this.#request.operation === "destroy") return "Delete";
    return this.#toApply.has(key) ? "Apply" : "Prune";
  }

  #report(action: Action, key: string, status: Result, error?: string): void {
    this.#groups.count(action, status);
    this.#emit(action.toLowerCase(), { ...parseObjectKey(key), status, error });
  }
}

export function idFields({ group, kind, namespace, name }: ObjectId): ObjectId {
  return { group, kind, namespace, name };
}

function resultOf({ status, error }: Outcome): Result {
  if (status === "skipped" || status === "blocked" || error?.name === "PolicyRefusal") return "Skipped";
  return status === "failed" ? "Failed" : "Successful";
}
