import type { Style } from "../output/style.ts";

/** How a plan is drawn. Everything in this folder only turns outcomes into lines. */
export interface Look {
  readonly style: Style;
  /** Lists every task, and abbreviates nothing. */
  readonly verbose: boolean;
  /** For a command that has only one context. */
  readonly hidesContexts?: boolean;
}
