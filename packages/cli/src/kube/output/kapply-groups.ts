export type Action = "Apply" | "Prune" | "Delete" | "Wait";
export type Result = "Pending" | "Successful" | "Skipped" | "Failed" | "Timeout";
export type Emit = (type: string, fields: object) => void;

const ACTIONS: readonly Action[] = ["Apply", "Prune", "Delete", "Wait"];

/** kapply's `group` and `summary` events. Objects are waited for while others are applied, so two groups overlap. */
export class Groups {
  readonly #emit: Emit;
  readonly #open = new Set<Action>();
  readonly #totals = new Map<Action, Record<string, number>>();

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  /** Counts an object's event, and starts its group if need be. */
  count(action: Action, result: Result): void {
    if (!this.#open.has(action)) this.#emit("group", { action, status: "Started" });
    this.#open.add(action);

    const totals: Record<string, number> = this.#totals.get(action) ?? {
      count: 0,
      successful: 0,
      skipped: 0,
      failed: 0,
      ...(action === "Wait" && { timeout: 0 }),
    };
    this.#totals.set(action, totals);
    if (result !== "Pending")
      for (const name of ["count", result.toLowerCase()]) totals[name] = (totals[name] ?? 0) + 1;
  }

  finish(): void {
    for (const action of this.#open) this.#emit("group", { action, status: "Finished", ...this.#totals.get(action) });
    this.#open.clear();
  }

  summarise(): void {
    this.finish();
    for (const action of ACTIONS) {
      if (this.#totals.has(action)) this.#emit("summary", { action, ...this.#totals.get(action) });
    }
  }
}
