import { randomUUID } from "node:crypto";
import { Ref, secret, type Task } from "@taskwright/core";
import type { Ec2Context } from "../ec2/cloud.ts";
import { sourceOf } from "./module.ts";
import { isBranch, referencesIn } from "./references.ts";
import { terraform } from "./target.ts";

/** The outputs that the stores withhold from a target that is not live. */
const WITHHELD = new Set(["Secret.value", "Keypair.privateKey"]);

/** Refuses a run that could not write its file, or in which an expression would reach a task that really writes. */
export function prepareTerraform<T>(ctx: Ec2Context, tasks: readonly Task<T>[]): Task<T>[] {
  if (!ctx.out) throw new Error("the terraform target needs a directory to write to. Pass --out DIR");
  return tasks.map((task) => {
    if (isDescribed(task)) {
      ctx.resolve(terraform).declared.set(task.original, sourceOf(ctx.contextName, task));
      return task.with({ spec: withStandIns(task.spec) as Task["spec"] });
    }
    for (const { origin } of referencesIn(task.spec)) {
      if (origin.kind !== "output" || !isDescribed(origin.task)) continue;
      throw new Error(`${task.key} has no Terraform form, so it cannot use ${origin.task.key}.out.${origin.output}`);
    }
    return task;
  });
}

function isDescribed({ definition }: Task): boolean {
  return "terraform" in definition.render;
}

/** Puts a secret that means nothing in place of each stored one. Like any secret, it ends as a variable. */
function withStandIns(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withStandIns);
  if (isBranch(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withStandIns(item)]));
  if (!(value instanceof Ref)) return value;
  const { origin } = value;
  if (origin.kind === "derived") return new Ref({ ...origin, inputs: withStandIns(origin.inputs) });
  return origin.kind === "output" && WITHHELD.has(`${origin.task.type}.${origin.output}`)
    ? secret(randomUUID())
    : value;
}
