import { type ContextType, defineContext } from "@taskwright/core";
import { local } from "./local.ts";
import { type HostServices, hostServices, type RootOptions } from "./services.ts";
import { hostSteps } from "./steps.ts";
import { hostTypes } from "./types.ts";

export type NodeupOptions = RootOptions;

const OPTIONS = ["root", "name", "types", "targets", "services"];

/**
 * Configures a host.
 * @example nodeup({ root: "./node" }, [File("/etc/motd", { contents: "Welcome\n" })])
 */
export const nodeup: ContextType<HostServices, NodeupOptions> = defineContext<HostServices, NodeupOptions>({
  kind: "nodeup",
  targets: [local],
  types: hostTypes,
  services(options, setup) {
    // With a misspelt `root`, the run would configure the real host.
    const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (stray) throw new Error(`unknown option "${stray}". nodeup has: ${OPTIONS.join(", ")}`);
    return hostServices(options, setup);
  },
  ...hostSteps,
});
