import { readlinkSync } from "node:fs";
import { defineTask, z } from "@taskwright/core";
import { explained } from "../errors.ts";
import { installLink } from "../record/creation.ts";
import { checkLinkTarget, normalizePath } from "../root/paths.ts";
import { type Host, locateAs, pathSteps } from "./path-task.ts";

/**
 * A symbolic link. What it leads to need not exist.
 * @example Symlink("/opt/shop/current", { target: "releases/1.4" })
 */
export const Symlink = defineTask({
  ...pathSteps("Symlink"),
  spec: {
    /** Written as it is. An absolute one starts from the root. */
    target: z.string().regex(/^[^\0]+$/, "is not a path"),
  },
  normalizeName: normalizePath,
  diff: explained((ctx: Host, { name, planned, known }) => {
    const { path, hostPath, stats } = locateAs(ctx, "Symlink", name);
    if (known.target !== undefined) checkLinkTarget(path, known.target);
    const before = stats && readlinkSync(hostPath);
    return before === planned.target ? [] : [{ path: ["target"], before, after: planned.target }];
  }),
  render: { local: explained((ctx, { name, spec }) => installLink(ctx, locateAs(ctx, "Symlink", name), spec.target)) },
});
