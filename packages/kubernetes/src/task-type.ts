import { defineTask, type Field, type Task, type TaskOptions, type TaskType, z } from "@taskwright/core";
import { type Kubernetes, memberOf } from "./applier.ts";
import { checkChanges, diff } from "./apply/diff.ts";
import { find } from "./apply/find.ts";
import type { Found } from "./apply/found.ts";
import { ready } from "./apply/ready.ts";
import { render } from "./apply/render.ts";
import { forObject } from "./failures.ts";
import { idOf, nameOf, parseObjectKey, typeOf } from "./id.ts";
import type { KubernetesObject } from "./object.ts";
import { checkDelete } from "./prune/check.ts";
import { remove } from "./prune/delete.ts";

export interface ObjectOutputs {
  readonly name: string;
  /** A cluster-scoped object has none. */
  readonly namespace: string | undefined;
  readonly uid: string;
  /** Kinds without a spec, such as ConfigMap, have none. */
  readonly generation: number | undefined;
}

export interface ObjectSpec {
  readonly object: KubernetesObject;
  /** A JSONPath for each further output. */
  readonly outputs?: Readonly<Record<string, string>>;
  readonly wait?: boolean;
}

type ObjectType = TaskType<Kubernetes, ObjectSpec, ObjectOutputs>;

/** The server is the judge of an object, so the schemas pass everything. */
const given = <Value>(): Field<Value, Value> => z.custom<Value>();
const SPEC = {
  object: given<KubernetesObject>(),
  outputs: given<ObjectSpec["outputs"]>(),
  wait: given<ObjectSpec["wait"]>(),
};
const BRAND = Symbol.for("taskwright.kubernetes.object");
const types = new Map<string, ObjectType>();

function define(type: string, fields: readonly string[]): ObjectType {
  const idFor = (name: string) => parseObjectKey(`${type}/${name}`);
  const declared = defineTask<Kubernetes, typeof SPEC, Found, ObjectOutputs>({
    type,
    spec: SPEC,
    follows: (ctx, { key }) => memberOf(ctx, key).needs,
    find: forObject(find),
    diff: forObject(diff),
    checkChanges: forObject(checkChanges),
    render: { kubernetes: forObject(render) },
    ready: forObject(ready),
    checkDelete: forObject(checkDelete),
    delete: forObject(remove),
    volatile: ["generation", "fields"],
    outputs: {
      name: (_, { name }) => idFor(name).name,
      namespace: (_, { name }) => idFor(name).namespace || undefined,
      uid: ({ uid }) => uid,
      generation: ({ generation }) => generation,
      ...Object.fromEntries(fields.map((name) => [name, (found: Found) => found.fields[name]])),
    },
  });
  Object.assign(declared.definition, { [BRAND]: true });
  return declared as ObjectType;
}

/** The task type of a kind. */
export function objectType(type: string): ObjectType {
  const known = types.get(type) ?? define(type, []);
  types.set(type, known);
  return known;
}

/** The task for an object. Its name is final once `prepare` has settled its namespace. */
export function objectTask(spec: ObjectSpec, options: TaskOptions): Task<Kubernetes, ObjectOutputs> {
  const id = idOf(spec.object);
  const type = spec.outputs ? define(typeOf(id), Object.keys(spec.outputs)) : objectType(typeOf(id));
  return type(nameOf(id), spec as Parameters<ObjectType>[1], options);
}

export function isObjectTask(task: Task): boolean {
  return BRAND in task.definition;
}
