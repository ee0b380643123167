import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Context, defineContext, defineTarget, defineTask, destroy, run, z } from "@taskwright/core";
import { lockConfigBase, type StoreOptions, type StoreServices, storeServices } from "@taskwright/stores";

const terraform = defineTarget({ name: "terraform", live: false, create: (): string[] => [] });

export const stores = defineContext<StoreServices, StoreOptions>({
  kind: "stores",
  targets: [defineTarget({ name: "live" }), terraform],
  services: storeServices,
  open: lockConfigBase,
});

/** A task that runs a function with its input. */
export const Step = defineTask({
  type: "Step",
  spec: { input: z.string().optional(), act: z.any() },
  find: (_: Context<StoreServices>) => undefined,
  diff: () => [],
  render: {
    live: async (ctx, { spec }) => void (await spec.act(spec.input, ctx)),
    terraform: async (ctx, { spec }) => void (await spec.act(spec.input, ctx)),
  },
});

export function site(dir, configBase = "state", env = {}) {
  const config = (tasks) => ({ name: "shop", dir, contexts: [stores({ configBase }, tasks)] });
  return {
    plan: (tasks, options = {}) => run(config(tasks), { env, ...options }),
    apply: (tasks, options = {}) => run(config(tasks), { env, target: "direct", ...options }),
    destroy: (tasks) => destroy(config(tasks), { env, target: "direct" }),
  };
}

/** Each file under a directory with its text, but for the locks. */
export async function snapshot(dir) {
  const files = {};
  for (const name of await readdir(dir, { recursive: true })) {
    const path = join(dir, name);
    if (!name.includes("locks/") && (await stat(path)).isFile()) files[name] = await readFile(path, "utf8");
  }
  return files;
}
