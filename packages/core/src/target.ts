import type { Setup } from "./context.ts";
import type { Service } from "./service.ts";
import type { Task } from "./task.ts";
import type { Awaitable } from "./task-definition.ts";

export interface TargetDefinition<Writer> {
  /** Its name in `--target` and in each task type's `render`. */
  readonly name: string;
  /**
   * `false` for a target that writes a description, such as Terraform, and leaves the live system alone.
   * Its renderers get every task as a creation, without `find`, and nothing is deleted.
   */
  readonly live?: boolean;
  /** Makes what the renderers write to, once for a run. They get it with `ctx.resolve(target)`. */
  readonly create?: (setup: Setup) => Writer;
  /** On a target that is not live, what stands for an output. By default it is read from the renderer's result. */
  output?(writer: Writer, task: Task, output: string, context: string): unknown;
  /** Runs after the last task, unless something failed. */
  finish?(writer: Writer, setup: Setup): Awaitable<unknown>;
}

/** Where changes go. */
export interface Target<Writer = unknown> extends Service<Writer>, Omit<TargetDefinition<Writer>, "create"> {
  readonly live: boolean;
}

export function defineTarget<Writer = undefined>(definition: TargetDefinition<Writer>): Target<Writer> {
  const { name, live = true, create = () => undefined as Writer } = definition;
  if (name === "direct" || name === "default") throw new TypeError(`"${name}" is reserved and cannot name a target`);
  return { ...definition, live, create, token: Symbol(name), scope: "run" };
}

/** Reads the live system and records what would change. It calls no renderer. */
export const dryrun: Target = defineTarget({ name: "dryrun" });
