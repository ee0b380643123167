import { inspect } from "node:util";
import { brand } from "../brand.ts";
import type { Task } from "../task.ts";
import { MASKED } from "./placeholder.ts";

export type Origin =
  | { readonly kind: "output"; readonly task: Task; readonly output: string }
  | {
      readonly kind: "derived";
      readonly inputs: unknown;
      readonly compute: (inputs: never) => unknown;
      /** It only joins its inputs with literal text, so a target may put its own expressions in their place. */
      readonly template?: true;
    }
  | { readonly kind: "secret"; readonly reveal: () => unknown };

/** A value that the run supplies. In a spec, it also makes the task depend on the tasks it comes from. */
export class Ref<out Value> {
  /** For the engine. */
  readonly origin: Origin;

  constructor(origin: Origin) {
    this.origin = origin;
  }

  /** Computes another value from this one, once it is known. What comes from a secret is secret. */
  map<Result>(compute: (value: Value) => Result): Ref<Result> {
    return new Ref({ kind: "derived", inputs: this, compute });
  }

  // Turning a reference into text would quietly deploy the wrong string, so both ways of doing it throw.
  [Symbol.toPrimitive](): never {
    throw new TypeError(`${inspect(this)} cannot go in a plain string. Use text\`...\` from @taskwright/core`);
  }

  toJSON(): never {
    throw new TypeError(`${inspect(this)} cannot go in JSON.stringify. Use derive(value, JSON.stringify)`);
  }

  [inspect.custom](): string {
    if (this.origin.kind === "output") return `${this.origin.task.key}.out.${this.origin.output}`;
    return this.origin.kind === "secret" ? MASKED.label : "(derived value)";
  }
}
brand(Ref, "Ref");

/** A value that tasks receive as it is, and that is masked in everything a run reports. */
export class Secret<out Value = string> extends Ref<Value> {
  readonly reveal: () => Value;

  constructor(value: Value) {
    const reveal = (): Value => value;
    super({ kind: "secret", reveal });
    this.reveal = reveal;
  }
}
brand(Secret, "Secret");

type Opaque = Uint8Array | Date | URL | Task | ((...args: never[]) => unknown);

/** A value in which any part may be a reference. */
export type Input<Value> = Ref<Value> | InputParts<Value>;

type InputParts<Value> = Value extends Opaque
  ? Value
  : Value extends object
    ? { readonly [Key in keyof Value]: Input<Value[Key]> }
    : Value;

/** A value with each reference in it replaced by what it stands for. */
export type Resolved<Value> =
  Value extends Ref<infer Inner>
    ? Inner
    : Value extends Opaque
      ? Value
      : Value extends object
        ? { [Key in keyof Value]: Resolved<Value[Key]> }
        : Value;

/**
 * Marks a value as secret. It takes `undefined` so that an environment variable can be passed as it is,
 * and throws when that is not set.
 */
export function secret<Value>(value: Value | undefined): Secret<Value> {
  if (value === undefined) throw new TypeError("secret() was given undefined. Is an environment variable not set?");
  return new Secret(value);
}

/**
 * Computes a value from several references.
 * @example derive({ host: db.out.host, port: 5432 }, JSON.stringify)
 */
export function derive<const Inputs, Result>(
  inputs: Inputs,
  compute: (inputs: Resolved<Inputs>) => Result,
): Ref<Result> {
  return new Ref({ kind: "derived", inputs, compute });
}

type Printable = string | number | bigint | boolean;

/**
 * Builds a string from references.
 * @example text`postgres://app:${password}@${db.out.host}/shop`
 */
export function text(literals: TemplateStringsArray, ...values: (Printable | Ref<Printable>)[]): Ref<string> {
  const compute = (known: Printable[]): string => String.raw({ raw: literals }, ...known);
  return new Ref({ kind: "derived", inputs: values, compute, template: true });
}
