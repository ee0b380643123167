import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";

export interface FieldRules<Value = never> {
  /** A change is an error, unless the run may replace the task. */
  readonly immutable?: boolean;
  /** Masked in all that a run reports, whether or not the user wrapped it in `secret()`. */
  readonly secret?: boolean;
  /** A list whose order does not matter. */
  readonly unordered?: boolean;
  /** A map in which an omitted key means "remove it", not "don't care". */
  readonly exact?: boolean;
  /** `false` for an instruction to the task, which `find` has no value for. */
  readonly compare?: boolean;
  /** Applied to the desired and the observed value before they are compared. */
  readonly normalize?: (value: Value) => unknown;
}

/** A schema with rules for comparing its values. */
export interface Field<In = unknown, Out = unknown> extends Schema<In, Out> {
  readonly rules?: FieldRules;
}

/** A task type's spec: a Standard Schema (zod, Valibot, ArkType) for each field. */
export type Fields = Readonly<Record<string, Field>>;

/**
 * Declares how a field is compared.
 * @example cidr: field(z.string(), { immutable: true })
 */
export function field<In, Out>(schema: Schema<In, Out>, rules: FieldRules<NonNullable<Out>>): Field<In, Out> {
  return { "~standard": schema["~standard"], rules };
}

type Flatten<Shape> = { [Key in keyof Shape]: Shape[Key] } & {};

type OptionalWhereUndefined<Shape> = Flatten<
  { [Key in keyof Shape as undefined extends Shape[Key] ? never : Key]: Shape[Key] } & {
    [Key in keyof Shape as undefined extends Shape[Key] ? Key : never]?: Shape[Key];
  }
>;

/** A spec as users write it, references aside. */
export type SpecInput<F extends Fields> = OptionalWhereUndefined<{ [Key in keyof F]: Schema.InferInput<F[Key]> }>;

/** A spec as task code receives it: resolved, validated and with its defaults. */
export type Spec<F extends Fields> = OptionalWhereUndefined<{ [Key in keyof F]: Schema.InferOutput<F[Key]> }>;
