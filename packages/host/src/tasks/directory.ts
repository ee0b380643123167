import { defineTask } from "@taskwright/core";
import { explained } from "../errors.ts";
import { defaultDirectoryMode, install } from "../record/creation.ts";
import { normalizePath } from "../root/paths.ts";
import { changePermissions, pathSteps } from "./path-task.ts";
import { diffPermissions, permissionFields, permissionsFor, setPermissions } from "./permissions.ts";

/**
 * A directory. What is in it is left alone.
 * @example Directory("/var/lib/shop", { mode: 0o750, owner: "shop" })
 */
export const Directory = defineTask({
  ...pathSteps("Directory"),
  spec: permissionFields,
  normalizeName: normalizePath,
  diff: explained((ctx, { planned, actual }) => diffPermissions(ctx, planned, actual)),
  render: {
    local: explained(async (ctx, { name, spec }) => {
      const { root } = ctx.services;
      const place = root.locate(name);
      const wanted = permissionsFor(root, spec, {});
      if (place.stats) return changePermissions(place, wanted);
      await install(ctx, place, "Directory", async (handle) =>
        setPermissions(handle, { ...wanted, mode: wanted.mode ?? (await defaultDirectoryMode(handle)) }),
      );
    }),
  },
});
