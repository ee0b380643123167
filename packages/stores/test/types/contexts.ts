import { type Context, defineContext, defineTarget, type Ref } from "@taskwright/core";
import * as stores from "@taskwright/stores";

const targets = [defineTarget({ name: "live" })] as const;
const cloud = defineContext({ kind: "cloud", targets, services: stores.storeServices, open: stores.lockConfigBase });
const node = defineContext({ kind: "node", targets, services: stores.readonlyStoreServices });

const ca = stores.Keypair("ca", { usage: "ca" });
export const key: Ref<string> = ca.out.privateKey;

cloud({ configBase: "state" }, [ca, stores.Secret("db")]);
// @ts-expect-error A node's keystore is read-only.
node({ configBase: "state" }, [ca]);
// @ts-expect-error A node has no secret store.
node({ configBase: "state" }, [stores.Secret("db")]);

export async function onNode({ services }: Context<stores.ReadonlyStoreServices>): Promise<void> {
  await stores.issueCertificate(services.keystore, { usage: "client", signer: "ca", subject: "node" });
  // @ts-expect-error It cannot write.
  await services.keystore.ensure("ca", { usage: "ca", subject: "ca" });
  // @ts-expect-error It cannot write.
  await services.configBase.write("name", "");
}
