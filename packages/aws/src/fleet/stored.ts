import { AccessDenied, type Context } from "@taskwright/core";
import type { StoreServices } from "@taskwright/stores";

type Outputs = Record<string, unknown>;
type Reader = (ctx: Context<StoreServices>, name: string, wanted: ReadonlySet<string>) => Promise<Outputs | undefined>;

/** The types whose outputs are in the stores already. They are not published, and a node reads them there. */
export const stored: ReadonlyMap<string, Reader> = new Map<string, Reader>([
  [
    "Keypair",
    async (ctx, name, wanted) => {
      const { keystore } = ctx.services;
      const certificate = await keystore.certificate(name);
      if (!certificate) return undefined;
      if (!wanted.has("privateKey")) return { name, certificate };
      // The task that uses the key may be one that does not run on this node.
      const keypair = await keystore.keypair(name).catch((error) => {
        if (!(error instanceof AccessDenied)) throw error;
        ctx.warn(error.message);
      });
      return { name, certificate, ...keypair };
    },
  ],
  [
    "Secret",
    async ({ services }, name) => {
      const value = await services.secretStore.get(name);
      return value && { value };
    },
  ],
]);
