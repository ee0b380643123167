import pLimit, { type LimitFunction } from "p-limit";
import type { Config } from "../config.ts";
import type { Setup } from "../context.ts";
import { DEFAULT_CONCURRENCY, type RunOptions } from "../options.ts";
import type { Job } from "./job.ts";
import { Journal } from "./journal.ts";
import type { Node } from "./node.ts";
import { Services } from "./services.ts";
import type { Session } from "./session.ts";

/** What the parts of one run share. */
export class RunState {
  readonly config: Config;
  readonly options: RunOptions;
  readonly operation: Setup["operation"];
  readonly targetName: string;
  readonly journal: Journal = new Journal();
  readonly services: Services = new Services();
  readonly jobs: Set<Job> = new Set();
  sessions: Session[] = [];
  /** Every task, each after those it needs. */
  nodes: Node[] = [];
  /** The run only looks at the config. */
  inspecting: "graph" | "outputs" | undefined;
  /** No new work starts. */
  stopped = false;
  cancelled = false;
  #limit: LimitFunction | undefined;

  constructor(config: Config, options: RunOptions, operation: Setup["operation"]) {
    this.config = config;
    this.options = options;
    this.operation = operation;
    this.targetName = options.target ?? "dryrun";
  }

  get dryRun(): boolean {
    return this.targetName === "dryrun";
  }

  /** A live run is planning its replacements, and must not write yet. */
  get rehearsing(): boolean {
    return this.journal.muted;
  }

  /** Waits for one of the concurrency slots, and gives the function that frees it. */
  takeSlot(): Promise<() => void> {
    this.#limit ??= pLimit(this.options.concurrency ?? DEFAULT_CONCURRENCY);
    const limit = this.#limit;
    return new Promise((grant) => void limit(() => new Promise<void>((free) => grant(free))));
  }

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    this.journal.emit({ type: "cancelled" });
    this.#stop(false);
  }

  abort(error: Error): void {
    this.journal.fail(error);
    this.#stop(true);
  }

  #stop(evenWrites: boolean): void {
    this.stopped = true;
    for (const job of this.jobs) job.interrupt(evenWrites);
  }
}
