import type { Context, Setup } from "./context.ts";
import type { AnyTaskType } from "./define-task.ts";
import type { Lifecycle } from "./lifecycle.ts";
import type { Target } from "./target.ts";
import type { Task, TaskSource } from "./task.ts";
import type { Awaitable, Owned } from "./task-definition.ts";

/** Something of any type that the live system marks as ours. */
export interface OwnedThing extends Owned {
  readonly type: string;
}

/** A lifecycle preset. It gives `undefined` for the tasks that the phase works on. */
export type Phase = (task: { type: string; name: string }, dryRun: boolean) => Lifecycle | undefined;

export interface ContextDefinition<T, Options> {
  /** Names contexts of this kind, unless their options give a `name`. */
  readonly kind: string;
  /** The first is its own live target, which `--target=direct` uses. */
  readonly targets: readonly [Target, ...Target[]];
  /** A factory for each service. Each runs on first use, once for a context in a run. */
  readonly services: (
    options: Options,
    setup: Setup,
  ) => { readonly [Name in keyof T]: (services: NoInfer<T>) => T[Name] };
  /** The task types that it can list and delete when the config no longer declares any task of theirs. */
  readonly types?: readonly AnyTaskType<NoInfer<T>>[];
  /** Finds a type that `types` cannot list in advance. */
  readonly typeNamed?: (type: string) => AnyTaskType<NoInfer<T>> | undefined;
  /** Presets for `--phase`. A context without the chosen phase is left out of the run. */
  readonly phases?: Readonly<Record<string, Phase>>;

  /** Connects and validates before the graph is checked. It never writes. It may return other tasks: see `task.with`. */
  readonly prepare?: (
    ctx: Context<T>,
    tasks: readonly Task<T>[],
  ) => Awaitable<readonly Task<NoInfer<T>>[] | undefined | void>;
  /**
   * Gives the outputs of a task that the run only reads, from where an earlier run published them, so that a node needs no
   * access to the cloud. With `undefined`, the task is found as usual.
   */
  readonly recall?: (ctx: Context<T>, task: Task) => Awaitable<Readonly<Record<string, unknown>> | undefined>;
  /** Names the place where it marks ownership, such as an inventory. Two contexts with one scope are refused. */
  readonly scope?: (ctx: Context<T>) => Awaitable<string>;
  /** Locks, and records what is about to be ours. Only a live run that may write to this context calls it. */
  readonly open?: (ctx: Context<T>) => Awaitable<unknown>;
  /** Lists what is ours, beyond what the task types list themselves. It runs before the first task, and may run again. */
  readonly owned?: (ctx: Context<T>) => Awaitable<readonly OwnedThing[]>;
  /** Writes the final record and unlocks. It follows every `open` that succeeded, also in a failed or cancelled run. */
  readonly close?: (ctx: Context<T>) => Awaitable<unknown>;
}

/** Options that every context takes. */
export interface ContextOptions<T> {
  /** Tells two contexts of one kind apart. It is part of the ownership scope, so keep it stable. */
  readonly name?: string;
  /** More task types, so that their things can be pruned after the last such task is removed. */
  readonly types?: readonly AnyTaskType<T>[];
  /** More targets. */
  readonly targets?: readonly Target[];
  /** Ready-made services, in place of the context's own. */
  readonly services?: Partial<T>;
}

/** A context as a config declares it. */
export interface DeclaredContext {
  readonly name: string;
  readonly definition: ContextDefinition<object, object>;
  readonly options: ContextOptions<object>;
  readonly members: readonly (Task | TaskSource)[];
}

/** Declares a context with its tasks. */
export type ContextType<T, Options> = (
  options: Options & ContextOptions<T>,
  tasks: readonly (Task<T> | TaskSource<T>)[],
) => DeclaredContext;

/** Defines a kind of context: the services `T` that its tasks get, its targets and its run-wide steps. */
export function defineContext<T extends object, Options extends object = object>(
  definition: ContextDefinition<T, Options>,
): ContextType<T, Options> {
  return (options, members) => {
    if (!Array.isArray(members)) {
      throw new TypeError(
        `${definition.kind} takes its options and then a list of tasks: ${definition.kind}({}, [...])`,
      );
    }
    return { name: options.name ?? definition.kind, definition, options, members } as unknown as DeclaredContext;
  };
}
