import { brand } from "./brand.ts";
import type { Context } from "./context.ts";
import type { LifecycleName } from "./lifecycle.ts";
import type { AnyDefinition } from "./task-definition.ts";
import { Ref, type Secret } from "./values/ref.ts";

export interface TaskOptions {
  /** Tasks that must finish first, beyond those the spec refers to: the task, its source, or its `Type/name` key. */
  readonly dependsOn?: readonly (Task | TaskSource | string)[];
  /** Like `dependsOn`, but only an order: this task runs even if they fail. */
  readonly after?: readonly (Task | TaskSource | string)[];
  /** How much a run may do about this task. The default is `Sync`. */
  readonly lifecycle?: LifecycleName;
  /** The name it had before. Ownership moves to the new name, and nothing is recreated. */
  readonly renamedFrom?: string;
  /** Its deadline in milliseconds, in place of the run's `maxTaskDuration`. */
  readonly timeout?: number;
  /** Where it was declared, such as `deploy/web.yaml:12`, for messages. */
  readonly source?: string;
}

/** An output's type as a spec receives it. A task that needs an output with no value is blocked. */
type Plain<Output> = Output extends Secret<infer Value> ? Value : Exclude<Output, undefined>;

export type Refs<Outputs> = { readonly [Name in keyof Outputs]: Ref<Plain<Outputs[Name]>> };

type RawSpec = Readonly<Record<string, unknown>>;

/** Something that should exist. `T` is the services that its context must have. */
export class Task<in T = never, Outputs = object> {
  readonly type: string;
  readonly name: string;
  /** `Type/name`, unique in its context. */
  readonly key: string;
  /** The spec as it was written, references included. */
  readonly spec: RawSpec;
  readonly options: TaskOptions;
  /** References to its outputs, for the specs of other tasks. */
  readonly out: Refs<Outputs>;
  /** For the engine. */
  readonly definition: AnyDefinition;
  /** For the engine: the task that references point to, which differs after {@link with}. */
  readonly original: object;
  /** Has no value. It makes a task in a context without its services a compile error. */
  declare readonly needsServices?: (services: T) => void;

  constructor(definition: AnyDefinition, name: string, spec: RawSpec, options: TaskOptions, original?: object) {
    this.definition = definition;
    this.type = definition.type;
    this.name = name;
    this.key = `${this.type}/${name}`;
    this.spec = spec;
    this.options = options;
    this.original = original ?? this;
    this.out = outputRefs(this, definition) as Refs<Outputs>;
    Object.freeze(this);
  }

  /** A copy with another name, spec or options, which takes over the references to this task. */
  with(changes: TaskOptions & { readonly name?: string; readonly spec?: RawSpec }): Task<T, Outputs> {
    const { name = this.name, spec = this.spec, ...options } = changes;
    return new Task(this.definition, name, spec, { ...this.options, ...options }, this.original);
  }
}
brand(Task, "Task");

function outputRefs(task: Task, { outputs = {} }: AnyDefinition): object {
  const names = Object.keys(outputs);
  const refs = Object.fromEntries(names.map((output) => [output, new Ref({ kind: "output", task, output })]));
  // Configs run without a type check, and an undefined field would quietly mean "don't care".
  return new Proxy(refs, {
    get(target, name) {
      if (typeof name === "symbol" || name in target || name === "then" || name === "toJSON")
        return Reflect.get(target, name);
      throw new TypeError(`${task.key} has no output "${name}". It has: ${names.join(", ") || "none"}`);
    },
  });
}

/** Expands into tasks when a run starts, as `manifests()` does. */
export interface TaskSource<in T = never> {
  readonly expand: (ctx: Context<T>) => readonly Task<T>[] | Promise<readonly Task<T>[]>;
}
