import { type Context, defineTask } from "@taskwright/core";
import { File, IssueCert, install, KubeConfig, type NodeServices, nodeup, Service } from "@taskwright/host";
import { Keypair, type Keystore, Secret } from "@taskwright/stores";

const ca = Keypair("ca", { usage: "ca" });
const node = IssueCert("/etc/pki/node", { usage: "client", signer: ca.out.name, subject: "node" });
const { certificate, privateKey } = node.out;
const kubeconfig = KubeConfig("/etc/kubeconfig", { server: "https://api", ca: node.out.ca, certificate, privateKey });
const anywhere = [File("/etc/motd", { contents: "" }), Service("shop.service", { enabled: true })];

const Rotate = defineTask({
  type: "Rotate",
  spec: {},
  find: (_: Context<{ keystore: Keystore }>) => undefined,
  render: (ctx) => ctx.services.keystore.ensure("ca", { usage: "ca", subject: "ca" }),
});

nodeup({ configBase: "state" }, [node, kubeconfig, ...anywhere]);
// @ts-expect-error It writes to the keystore.
nodeup({ configBase: "state" }, [ca]);
// @ts-expect-error So does this one.
nodeup({ configBase: "state" }, [Rotate("ca")]);
// @ts-expect-error A node has no secret store.
nodeup({ configBase: "state" }, [Secret("db")]);

install({ config: "tasks.config.ts" }, anywhere);
// @ts-expect-error The install context has no keystore.
install({ config: "tasks.config.ts" }, [node]);

export async function onNode(ctx: Context<NodeServices>): Promise<unknown> {
  const { bootConfig, nodeConfig, keystore, configBase } = ctx.services;
  // @ts-expect-error It cannot write.
  await keystore.ensure("ca", { usage: "ca", subject: "ca" });
  // @ts-expect-error It cannot write.
  await configBase.write("name", "");
  return [bootConfig.group, await nodeConfig.read(ctx), await keystore.certificate("ca")];
}
