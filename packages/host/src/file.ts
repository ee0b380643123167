import { chmod, mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type Context, defineTask, z } from "@taskwright/core";

export const File = defineTask({
  type: "File",
  spec: { contents: z.string(), mode: z.number().optional() },
  normalizeName: (name) => resolve("/", name),
  async find(ctx: Context<{ root: string }>, { name }) {
    const path = join(ctx.services.root, name);
    const stats = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    return stats && { contents: await readFile(path, "utf8"), mode: stats.mode & 0o7777 };
  },
  async render(ctx, { name, spec }) {
    const path = join(ctx.services.root, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, spec.contents, { mode: spec.mode });
    if (spec.mode !== undefined) await chmod(path, spec.mode);
  },
});
