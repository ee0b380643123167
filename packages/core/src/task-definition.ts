import type { Context } from "./context.ts";
import type { Change } from "./diff.ts";
import type { Fields, Spec } from "./field.ts";
import type { Path } from "./values/tree.ts";

export type Awaitable<Value> = Value | Promise<Value>;

/** A task as far as it is known without running anything. */
export interface Declared<S> {
  readonly name: string;
  readonly key: string;
  /** The fields of the spec whose values are known. */
  readonly known: Partial<S>;
}

/** A task with its references resolved. */
export interface Desired<S> extends Declared<S> {
  /** In a dry run, reading a field that is known only after apply ends the step, and the engine plans without it. */
  readonly spec: S;
  /** The spec for custom diffs: it never throws, and has `UNKNOWN` in each such place. */
  readonly planned: { readonly [Field in keyof S]: unknown };
  /** Whether a field is a secret or holds one. */
  readonly isSecret: (field: keyof S & string) => boolean;
  /** The places in the spec whose values come from a secret. */
  readonly secretAt: readonly Path[];
  /** Whether a value, such as a part of a field, is or contains a secret that the run has met. */
  readonly holdsSecret: (value: unknown) => boolean;
}

/** A task, and what `find` saw. */
export interface Observed<S, State> extends Desired<S> {
  readonly actual: State;
}

/** A task that needs a write. Without `actual`, it is to be created. */
export interface Changed<S, State> extends Observed<S, State | undefined> {
  readonly changes: readonly Change[];
  /** Whether any of these fields is among the changes. */
  readonly changed: (...fields: (keyof S)[]) => boolean;
}

/** Something of ours that is to be deleted. It may no longer be declared, so it has no full spec. */
export interface Doomed<S, State> extends Declared<S> {
  readonly actual: State;
}

/** Something that the live system marks as ours. */
export interface Owned<State = object> {
  readonly name: string;
  /** Its observed state. Without one, `find` is called before it is deleted. */
  readonly state?: State;
  /** What `find` needs besides the name, when the task is no longer declared. */
  readonly spec?: Readonly<Record<string, unknown>>;
  /** Keys of what it cannot exist without. They are deleted after it, and kept while it is kept. */
  readonly needs?: readonly string[];
  /** Keys of what is merely deleted after it. */
  readonly follows?: readonly string[];
  /** Deletes it without `--prune`. */
  readonly immediate?: boolean;
  /** The deadline for its deletion in milliseconds, in place of the usual one. */
  readonly timeout?: number;
}

/** An inline part that we added and that is no longer declared, such as a rule or a tag. */
export interface StalePart {
  /** Describes it in the plan. */
  readonly part: string;
  /** Deletes it only with `--prune`. */
  readonly deferred?: boolean;
  readonly delete: (ctx: Context<unknown>) => Awaitable<unknown>;
}

/** Makes the changes. It returns the new state, or nothing to have the engine find it. */
export type Renderer<T, S, State> = (ctx: Context<T>, task: Changed<S, State>) => Awaitable<State | undefined | void>;

/** `T` is inferred from the annotation on `find`'s first parameter, and `State` from its result. */
export interface TaskDefinition<T, F extends Fields, State extends object, Outputs> {
  /** The first half of each task's key. */
  readonly type: string;
  /** A schema for each field. An omitted field means "don't care", and `null` means "clear it". */
  readonly spec: F;
  /** Reads what exists, and gives `undefined` only when it is certainly missing. It never writes. */
  readonly find: (ctx: Context<T>, task: Desired<Spec<F>>) => Awaitable<State | undefined>;
  /** A renderer for each target by name, with `default` for all others. A lone function is the default. */
  readonly render:
    | Renderer<NoInfer<T>, Spec<F>, NoInfer<State>>
    | Readonly<Record<string, Renderer<NoInfer<T>, Spec<F>, NoInfer<State>>>>;
  /** Deletes it. Where that takes time, it returns once the thing is gone, or throws `TryAgainLater`. */
  readonly delete?: (ctx: Context<T>, task: Doomed<Spec<F>, State>) => Awaitable<unknown>;
  /** Lists the things of this type that are marked as ours. Nothing else is ever deleted. */
  readonly owned?: (ctx: Context<T>) => Awaitable<readonly Owned<NoInfer<State>>[]>;
  /** How each output is read from the state. */
  readonly outputs?: { readonly [Name in keyof Outputs]: (state: State, task: { name: string }) => Outputs[Name] };
  /** Parts of the state that any update changes, such as a version. A dry run treats them as unknown. */
  readonly volatile?: readonly (keyof State)[];

  /** Gives a name its one spelling, so that two spellings cannot be two tasks. Throws for a bad name. */
  readonly normalizeName?: (name: string) => string;
  /** Throws when the fields do not fit together. */
  readonly checkSpec?: (task: Desired<Spec<F>>) => void;
  /** Keys of the tasks in its context that must finish first. A key that is not declared is ignored. */
  readonly follows?: (ctx: Context<T>, task: Declared<Spec<F>>) => readonly string[];
  /** Replaces the comparison by fields. It is also asked to describe a creation. */
  readonly diff?: (ctx: Context<T>, task: Observed<Spec<F>, State | undefined>) => Awaitable<readonly Change[]>;
  /** Throws to refuse the changes, or `Skip` to leave them. It runs in a dry run too. */
  readonly checkChanges?: (ctx: Context<T>, task: Changed<Spec<F>, State>) => Awaitable<void>;
  /** Waits until the thing is usable, whether or not it changed. It may return a newer state. Not in a dry run. */
  readonly ready?: (ctx: Context<T>, task: Observed<Spec<F>, State>) => Awaitable<NoInfer<State> | undefined | void>;
  /** Moves the ownership mark from the name `from` to the task's. Without it, `renamedFrom` is refused. */
  readonly rename?: (ctx: Context<T>, task: Observed<Spec<F>, State>, from: string) => Awaitable<unknown>;
  /** Lists stale inline parts, from the state before any write. They are deleted after all writes. */
  readonly findDeletions?: (ctx: Context<T>, task: Observed<Spec<F>, State>) => Awaitable<readonly StalePart[]>;
  /** Throws to refuse a deletion, or `Skip` to keep the thing. It runs in a dry run too. */
  readonly checkDelete?: (ctx: Context<T>, task: Doomed<Spec<F>, State>) => Awaitable<void>;
}

/** A definition as the engine handles it, with its types erased. */
export type AnyDefinition = TaskDefinition<unknown, Fields, Record<string, unknown>, Record<string, unknown>>;
