import { type Context, defineService, type Service } from "@taskwright/core";
import type { HostServices } from "../services.ts";

export type Host = Context<HostServices>;

/** Gives all the contexts of a run that share a root one instance. */
export function perRoot<Instance>(name: string, create: (ctx: Host) => Instance): (ctx: Host) => Instance {
  const service: Service<Map<string, Instance>> = { ...defineService(name, () => new Map()), scope: "run" };
  return (ctx) => {
    const instances = ctx.resolve(service);
    const { directory } = ctx.services.root;
    const instance = instances.get(directory) ?? create(ctx);
    instances.set(directory, instance);
    return instance;
  };
}

const queueOf = perRoot("tool queue", () => ({ length: 0, emptied: Promise.resolve() }));

/** Runs one piece of work at a time for a root. Packages queue with accounts, since their scripts add users. */
export async function inTurn<Result>(ctx: Host, work: () => Promise<Result>): Promise<Result> {
  const queue = queueOf(ctx);
  const earlier = queue.emptied;
  let end = (): void => {};
  queue.emptied = new Promise((resolve) => {
    end = () => resolve(earlier);
  });
  try {
    if (queue.length++ > 0) await ctx.wait("other changes to accounts or packages", earlier);
    return await work();
  } finally {
    queue.length--;
    end();
  }
}
