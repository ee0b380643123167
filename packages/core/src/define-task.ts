import { errorAt } from "./errors.ts";
import type { Fields, SpecInput } from "./field.ts";
import { Task, type TaskOptions } from "./task.ts";
import type { AnyDefinition, TaskDefinition } from "./task-definition.ts";
import type { Input } from "./values/ref.ts";

/** A spec in which any value may be a reference. */
export type Inputs<S> = { readonly [Field in keyof S]: Input<S[Field]> };

/** Any task type that runs on the services `T`. */
export interface AnyTaskType<in T = never> {
  readonly type: string;
  /** For the engine. */
  readonly definition: AnyDefinition;
  /** Has no value. It makes a type in a context without its services a compile error. */
  readonly needsServices?: (services: T) => void;
}

/** Declares tasks of one type. */
export interface TaskType<T, S, Outputs = object> extends AnyTaskType<T> {
  (
    name: string,
    ...rest: object extends S ? [spec?: Inputs<S>, options?: TaskOptions] : [spec: Inputs<S>, options?: TaskOptions]
  ): Task<T, Outputs>;
}

/** Defines a task type: what should exist, how to find what does, and how to render the difference. */
export function defineTask<T, F extends Fields, State extends object, Outputs = object>(
  definition: TaskDefinition<T, F, State, Outputs>,
): TaskType<T, SpecInput<F>, Outputs> {
  const erased = definition as unknown as AnyDefinition;
  const { type, normalizeName = (name: string): string => name } = definition;
  if (typeof type !== "string" || !/^[^\s/:*,=]+$/.test(type)) {
    throw new TypeError(`a task type needs a one-word name, such as "DnsRecord", not ${JSON.stringify(type)}`);
  }
  if (typeof definition.find !== "function") throw new TypeError(`task type ${type} needs a find function`);
  if (!definition.spec || !Object.values(definition.spec).every((schema) => schema?.["~standard"])) {
    throw new TypeError(`the spec of task type ${type} must give a schema for each field, as in { ttl: z.number() }`);
  }

  function checkName(name: string): string {
    if (typeof name !== "string" || name === "") throw new TypeError(`${type} needs a name as its first argument`);
    try {
      return normalizeName(name);
    } catch (error) {
      throw errorAt(`${type}/${name}`, error);
    }
  }

  function declare(name: string, spec: object = {}, options: TaskOptions = {}): Task<T, Outputs> {
    const { renamedFrom } = options;
    const checked = renamedFrom === undefined ? options : { ...options, renamedFrom: checkName(renamedFrom) };
    return new Task(erased, checkName(name), spec as Task["spec"], checked);
  }

  return Object.assign(declare, { type, definition: erased });
}
