import { type ContextType, defineContext, type TaskSource } from "@taskwright/core";
import { local } from "../local.ts";
import { checkOptionNames } from "../options.ts";
import { type HostServices, hostServices } from "../services.ts";
import { hostSteps } from "../steps.ts";
import { hostTypes } from "../types.ts";
import type { InstallOptions } from "./options.ts";
import { bootTasks } from "./unit.ts";

const context = defineContext<HostServices, InstallOptions>({
  kind: "install",
  targets: [local],
  types: hostTypes,
  services(options, setup) {
    checkOptionNames("install", options, ["config", "nodeup", "group", "environment", "command"]);
    return hostServices(options, setup);
  },
  ...hostSteps,
});

/**
 * Makes a host run nodeup now and at every boot. The unit starts after the tasks that are given here.
 * @example install({ config: import.meta.filename }, [])
 */
export const install: ContextType<HostServices, InstallOptions> = (options, tasks) => {
  const boot: TaskSource<HostServices> = { expand: (ctx) => bootTasks(ctx, options, tasks) };
  // Anything but a list is left for the context to refuse.
  return context(options, Array.isArray(tasks) ? [...tasks, boot] : tasks);
};
