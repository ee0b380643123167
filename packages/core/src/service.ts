import type { Setup } from "./context.ts";

/** A typed token for something that is made on first use. Get it with `ctx.resolve(service)`. */
export interface Service<out Instance, in T = unknown> {
  readonly token: symbol;
  /** Whether each context has its own instance, or the whole run shares one. */
  readonly scope: "context" | "run";
  readonly create: (setup: Setup, services: T) => Instance;
}

/**
 * Defines a service that a task package brings with it, such as a client or a batcher, so that its tasks can run in a
 * context that knows nothing of it. Like every service, it is disposed of when the run ends if it is disposable.
 */
export function defineService<Instance, T = unknown>(
  name: string,
  create: (setup: Setup, services: T) => Instance,
): Service<Instance, T> {
  return { token: Symbol(name), scope: "context", create };
}
