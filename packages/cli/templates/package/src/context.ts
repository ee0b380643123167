import { resolve } from "node:path";
import { defineContext, defineTarget } from "@taskwright/core";
import { Client, type Services } from "./client.ts";
import { AcmeItem } from "./item.ts";

export interface AcmeOptions {
  /** Where the items are kept, from the config's directory. */
  readonly dir: string;
}

export const acme = defineContext<Services, AcmeOptions>({
  kind: "acme-name",
  targets: [defineTarget({ name: "acme-name" })],
  // Lets the context prune an item after the config's last one is gone.
  types: [AcmeItem],
  services: (options, { dir, configName, contextName }) => ({
    client: () => new Client(resolve(dir, options.dir), `${configName}/${contextName}`),
  }),
});
