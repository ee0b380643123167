import type { Awaitable, DeclaredContext, Task } from "@taskwright/core";
import type { Environment } from "../process.ts";
import type { Check } from "./report.ts";

/** The task under test, as its last apply left it. */
export interface Applied<Outputs> {
  readonly name: string;
  readonly outputs: Outputs;
}

export interface ConformanceOptions<T, Spec, Outputs> {
  /** Puts the task under test, or none, in a context, beside whatever it needs. */
  readonly context: (tasks: Task<T>[]) => DeclaredContext | readonly DeclaredContext[];
  /** The first is created, and each later one is an update. */
  readonly samples: readonly Spec[];
  /** Reads the live system without the task's code: an item for each thing of this type, with its contents. */
  readonly list: () => Awaitable<Iterable<unknown>>;
  /** Changes the thing behind the task's back, so that it no longer matches the last sample. */
  readonly drift?: (task: Applied<Outputs>) => Awaitable<unknown>;
  /** More values that must not show, beyond the samples' and the outputs' secrets. It is asked after each apply. */
  readonly secrets?: (task: Applied<Outputs>) => Awaitable<Iterable<string>>;
  /** Why a check cannot be made for this type. It never excuses a check that fails. */
  readonly waive?: { readonly [Name in Check]?: string };
  /** The task's name. The default is `sample`. */
  readonly name?: string;
  /** What contexts read credentials from. The default is `process.env`. */
  readonly env?: Environment;
  /** Where relative paths start. */
  readonly dir?: string;
  /** Each task's deadline in milliseconds. The default is 30 seconds. */
  readonly timeout?: number;
}

/** The options as the checks handle them, with their types erased. */
export type AnyOptions = ConformanceOptions<never, unknown, Record<string, unknown>>;
