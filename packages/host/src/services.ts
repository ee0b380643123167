import { resolve } from "node:path";
import type { Setup } from "@taskwright/core";
import { Ledger } from "./record/ledger.ts";
import { Root } from "./root/root.ts";

/** All that `File` and `Directory` need. They work in any context that has these. */
export interface HostServices {
  readonly root: Root;
  readonly ledger: Ledger;
}

export interface RootOptions {
  /** The directory that stands for `/`. No managed path leaves it. The default is the real `/`. */
  readonly root?: string;
}

export function hostServices(
  options: RootOptions,
  { dir, configName, contextName }: Setup,
): { root: () => Root; ledger: (services: HostServices) => Ledger } {
  // An unset environment variable must not turn a scratch root into the real one.
  if ("root" in options && (typeof options.root !== "string" || options.root === "")) {
    throw new Error(`root must name a directory, not ${JSON.stringify(options.root)}. Leave it out to configure /`);
  }
  return {
    root: () => new Root(resolve(dir, options.root ?? "/")),
    ledger: ({ root }) => new Ledger(root, `${configName}@${contextName}`),
  };
}
