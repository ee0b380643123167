import { inspect } from "node:util";
import { type Changed, defineTask, type Field, type Fields, formatPath, z } from "@taskwright/core";
import type { Ec2Context } from "../ec2/cloud.ts";
import type { Tagged } from "../ec2/kind.ts";
import { describe } from "../terraform/target.ts";
import type { AnyResource, AnySpec, AnyState, ResourceDefinition, ResourceType } from "./definition.ts";
import { diff, find, isShared, wantedTags } from "./find.ts";
import { checkName, ownershipTags } from "./marks.ts";
import { checkDelete, owned, remove } from "./remove.ts";
import { initialTags, planTags, staleTags, tagsSchema } from "./tags.ts";
import { rename, write } from "./write.ts";

/** Defines a task type for a resource that EC2 can tag. It adds ownership, sharing by id, tags and batched reads. */
export function defineResource<F extends Fields, Raw extends Tagged, Read extends object, Outputs = object>(
  definition: ResourceDefinition<F, Raw, Read, Outputs>,
): ResourceType<F, Outputs> {
  const resource = definition as unknown as AnyResource;
  const fields = Object.entries(resource.spec);

  return defineTask<Ec2Context["services"], Fields, AnyState, AnySpec>({
    type: resource.type,
    spec: {
      ...Object.fromEntries(fields.map(([name, schema]) => [name, omissible(schema)])),
      id: z.string().min(1).optional(),
      tags: tagsSchema,
    },
    normalizeName: checkName,
    follows: resource.follows,
    volatile: resource.volatile,
    outputs: { id: ({ id }) => id, ...resource.outputs },

    checkSpec(task) {
      if (isShared(task)) return;
      const missing = fields.filter(([name, schema]) => task.planned[name] === undefined && isRequired(schema));
      if (missing.length > 0) throw new Error(missing.map(([name]) => `${name} is required`).join("; "));
      resource.checkSpec?.(task);
    },
    find: (ctx, task) => find(resource, ctx, task),
    diff: (ctx, task) => diff(resource, ctx, task),
    async checkChanges(ctx, task) {
      if (isShared(task)) throw new Error(sharedMessage(task));
      const { actual, name, known } = task;
      if (actual && task.changed("tags")) planTags(actual.id, actual.raw, wantedTags(resource, ctx, name, known));
      await resource.checkChanges?.(ctx, task);
    },
    render: {
      aws: (ctx, task) => write(resource, ctx, task),
      terraform: (ctx, task) =>
        describe(ctx, task, (tf, spec) => {
          if (isShared(task)) return spec as AnyState;
          const { key, name } = task;
          const marks = ownershipTags(ctx.services.cloud.owner, key);
          const tags = { ...initialTags(wantedTags(resource, ctx, name, spec)), ...marks };
          return resource.terraform(tf, { name, spec, tags }) as AnyState;
        }),
    },
    ready: async (ctx, task) => (isShared(task) ? undefined : resource.ready?.(ctx, task)),
    rename: async (ctx, task) => (isShared(task) ? undefined : rename(resource, ctx, task)),

    async findDeletions(ctx, task) {
      if (isShared(task)) return [];
      const { actual, name, known, planned } = task;
      // Only the keys matter here, and they may be known when a value is not.
      const tags = planned.tags?.constructor === Object ? planned.tags : task.spec.tags;
      const stale = staleTags(actual.id, actual.raw, wantedTags(resource, ctx, name, { ...known, tags }));
      return [...stale, ...((await resource.findDeletions?.(ctx, task)) ?? [])];
    },
    owned: (ctx) => owned(resource, ctx) as Promise<{ name: string; state: AnyState }[]>,
    checkDelete: (ctx, task) => checkDelete(resource, ctx, task),
    delete: (ctx, { actual }) => remove(resource, ctx, actual.id),
  }) as unknown as ResourceType<F, Outputs>;
}

function isRequired(schema: Field): boolean {
  return Boolean((schema["~standard"].validate(undefined) as { issues?: unknown }).issues);
}

/** Lets a required field be left out, as it may be for a shared resource. */
function omissible(schema: Field): Field {
  if (!isRequired(schema)) return schema;
  const standard = schema["~standard"];
  const validate: typeof standard.validate = (value) => (value === undefined ? { value } : standard.validate(value));
  return { rules: schema.rules, "~standard": { version: 1, vendor: standard.vendor, validate } };
}

function sharedMessage({ spec, actual, changes, isSecret }: Changed<AnySpec, AnyState>): string {
  if (!actual) return `${spec.id} does not exist. A resource that is given by its id is shared, and never created`;
  const differences = changes.map(({ path, before, after }) =>
    isSecret(path[0] as string)
      ? `${formatPath(path)} differs`
      : `${formatPath(path)} is ${inspect(before)}, not ${inspect(after)}`,
  );
  return `${actual.id} is shared and never changed, but ${differences.join("; ")}`;
}
