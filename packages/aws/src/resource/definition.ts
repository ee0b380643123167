import type { TagSpecification } from "@aws-sdk/client-ec2";
import type {
  Awaitable,
  Change,
  Changed,
  Desired,
  Doomed,
  Fields,
  Observed,
  Spec,
  SpecInput,
  TaskDefinition,
  TaskType,
} from "@taskwright/core";
import type { Cloud, Ec2Context } from "../ec2/cloud.ts";
import type { Kind, Tagged } from "../ec2/kind.ts";
import type { Module } from "../terraform/module.ts";
import type { Tags } from "./marks.ts";
import type { WantedTags } from "./tags.ts";

export type Ec2Services = { readonly cloud: Cloud };

/** What every resource's state has. `raw` is what EC2 said. */
export interface Found<Raw> {
  readonly id: string;
  readonly raw: Raw;
}

export type State<Raw, Read> = Found<Raw> & Read & { readonly tags: Tags };

export interface Creation<S> extends Desired<S> {
  /** For the create call itself, so that nothing of ours is ever without its mark. */
  readonly TagSpecifications: TagSpecification[];
  /** The same for each try of one creation. Pass it wherever EC2 takes one. */
  readonly ClientToken: string;
}

export type Update<S, Actual> = Changed<S, Actual> & { readonly actual: Actual };

/** What a type's Terraform form is given. Each reference and secret in `spec` is a string that stands for an expression. */
export interface Described<S> {
  readonly name: string;
  readonly spec: S;
  readonly tags: Tags;
}

type Passed = "checkSpec" | "follows" | "checkChanges" | "findDeletions" | "volatile";

/** What is particular to one type of tagged resource. Of these steps, a shared resource meets only `read` and `diff`. */
export interface ResourceDefinition<F extends Fields, Raw extends Tagged, Read extends object, Outputs>
  extends Pick<TaskDefinition<Ec2Services, F, NoInfer<State<Raw, Read>>, Outputs>, Passed> {
  readonly type: string;
  readonly kind: Kind<Raw>;
  /** Its own fields. `id` and `tags` are added, and with an `id` none is required. */
  readonly spec: F;
  /** The state in the spec's terms. It may make more calls, best only for the fields that the task sets. */
  readonly read: (raw: Raw, task: Desired<Spec<F>>, ctx: Ec2Context) => Awaitable<Read>;
  /** Corrects the comparison by fields. */
  readonly diff?: (
    changes: Change[],
    task: Observed<Spec<F>, NoInfer<State<Raw, Read>> | undefined>,
    ctx: Ec2Context,
  ) => Awaitable<Change[]>;
  /** Tags of the type's own, kept as `taskwright:NAME`. `null` removes one. `markOf` reads them. */
  readonly marks?: (spec: Partial<Spec<F>>) => WantedTags;

  /** Makes the one call that creates it, and nothing after that. It returns the resource as the reply has it. */
  readonly create: (ctx: Ec2Context, task: Creation<Spec<F>>) => Promise<Raw | undefined>;
  /** A second create call cannot make a second resource: it takes a client token, or EC2 refuses duplicates. */
  readonly repeatable?: boolean;
  /** The create call cannot set every field, so `update` follows it for those that still differ. */
  readonly updateAfterCreate?: boolean;
  /** Makes every change but those of tags. */
  readonly update?: (ctx: Ec2Context, task: Update<Spec<F>, NoInfer<State<Raw, Read>>>) => Promise<unknown>;
  /** Throws `TryAgainLater` until it is usable. Each try sees a fresh state. */
  readonly ready?: (ctx: Ec2Context, task: Observed<Spec<F>, NoInfer<State<Raw, Read>>>) => Awaitable<void>;

  /** The ids of what it cannot exist without. */
  readonly needs?: (raw: Raw, ctx: Ec2Context) => Awaitable<readonly (string | undefined)[]>;
  readonly checkDelete?: (ctx: Ec2Context, task: Doomed<Spec<F>, Found<Raw>>) => Awaitable<void>;
  /** Begins the deletion. `NotFound` counts as done, and a kind with a `fate` is waited for. */
  readonly delete: (ctx: Ec2Context, found: Found<Raw>) => Promise<unknown>;

  /** Outputs besides `id`. */
  readonly outputs?: { readonly [Name in keyof Outputs]: (state: NoInfer<State<Raw, Read>>) => Outputs[Name] };
  /** Adds its Terraform resources, and gives the parts of the state that its outputs read. */
  readonly terraform: (tf: Module, task: Described<Spec<F>>) => { readonly id: string } & Partial<NoInfer<Read>>;
}

interface Common {
  /** Tags besides ours. One that is dropped from here is deleted, and those of others stay. */
  tags?: WantedTags;
}

/** A resource of ours, or one that is given by its `id`: that one is checked, and never changed or deleted. */
export type ResourceSpec<S> = (S & Common & { id?: undefined }) | (Partial<S> & Common & { id: string });

export type ResourceType<F extends Fields, Outputs = object> = TaskType<
  Ec2Services,
  ResourceSpec<SpecInput<F>>,
  Outputs & { id: string }
>;

/** A definition as the shared logic handles it, with its types erased. */
export type AnyResource = ResourceDefinition<Fields, Tagged, Record<string, unknown>, Record<string, unknown>>;
export type AnySpec = Record<string, unknown>;
export type AnyState = State<Tagged, Record<string, unknown>>;
