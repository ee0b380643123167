import { type Input, Ref, type Task, type TaskOptions } from "@taskwright/core";
import { DEPENDS_ON, MUTATION, PRESENCE, UPDATES } from "./annotations.ts";
import type { Kubernetes } from "./applier.ts";
import { objectProblems } from "./manifest/validate.ts";
import { isJsonObject, type KubernetesObject } from "./object.ts";
import { type ObjectOutputs, objectTask } from "./task-type.ts";

/** A manifest in which any value may be a reference or a secret, except those that identify the object. */
export interface ObjectInput {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly labels?: Input<Record<string, string>>;
    readonly annotations?: Input<Record<string, string>>;
    readonly [field: string]: unknown;
  };
  readonly [field: string]: unknown;
}

export interface ObjectOptions<Names extends string> extends Omit<TaskOptions, "renamedFrom"> {
  /** More outputs, each the text at a JSONPath in the live object. The task waits until all of them have a value. */
  readonly outputs?: Readonly<Record<Names, string>>;
  /** Waits until the object is Current, as for the target of a depends-on annotation. */
  readonly wait?: boolean;
}

/**
 * One object, written in TypeScript.
 * @example const web = KubeObject(service, { outputs: { ip: "spec.clusterIP" } }); // web.out.ip, web.out.uid
 */
export function KubeObject<const Names extends string = never>(
  manifest: ObjectInput,
  { outputs, wait, ...options }: ObjectOptions<Names> = {},
): Task<Kubernetes, ObjectOutputs & Record<Names, string>> {
  const problems = isJsonObject(manifest) ? problemsOf(manifest) : ["its first argument must be a manifest"];
  for (const name of ["name", "namespace", "uid", "generation"]) {
    if (outputs && name in outputs) problems.push(`every object has the output ${name}; choose another name`);
  }
  if (problems.length > 0) throw new TypeError(`KubeObject: ${problems.join("; ")}`);
  const task = objectTask({ object: manifest as KubernetesObject, outputs, wait }, options);
  return task as Task<Kubernetes, ObjectOutputs & Record<Names, string>>;
}

function problemsOf({ apiVersion, kind, metadata }: ObjectInput): string[] {
  const { name, namespace, annotations } = metadata ?? {};
  const directives = [DEPENDS_ON, MUTATION, PRESENCE, UPDATES].map((key) => [key, Object(annotations)[key]]);
  const early = Object.entries({ apiVersion, kind, metadata, name, namespace }).concat(
    directives as [string, string][],
  );
  const references = early.filter(([, value]) => value instanceof Ref);
  if (references.length === 0) return objectProblems({ apiVersion, kind, metadata: { name, namespace } });
  return references.map(([field]) => `${field} is needed before the run starts, so it cannot be a reference`);
}
