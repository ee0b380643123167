import type { Input } from "@taskwright/core";
import type { RootOptions } from "../services.ts";

export interface InstallOptions extends RootOptions {
  /** The config file that the unit runs, usually `import.meta.filename`. */
  readonly config: string;
  /** The name of the context that the unit applies. The default is `nodeup`. */
  readonly nodeup?: string;
  /** The node's group, where the user data has not named one. The default is that context's name. */
  readonly group?: string;
  /** The unit's variables, which may be secrets. One that is `undefined` is left out, and none is inherited. */
  readonly environment?: Readonly<Record<string, Input<string> | undefined>>;
  /** What runs the CLI at boot. The default is the Node and the CLI of this run. */
  readonly command?: readonly string[];
}
