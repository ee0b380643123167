import { chmod, mkdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Context, defineTask, z } from "@taskwright/core";

export const Directory = defineTask({
  type: "Directory",
  spec: { mode: z.number().optional() },
  normalizeName: (name) => resolve("/", name),
  async find(ctx: Context<{ root: string }>, { name }) {
    const path = join(ctx.services.root, name);
    const stats = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    return stats && { mode: stats.mode & 0o7777 };
  },
  async render(ctx, { name, spec }) {
    const path = join(ctx.services.root, name);
    await mkdir(path, { recursive: true });
    if (spec.mode !== undefined) await chmod(path, spec.mode);
  },
});
