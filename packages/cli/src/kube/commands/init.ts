import type { Command } from "commander";
import { stdout } from "../../output/stream.ts";
import { printable } from "../../output/words.ts";
import { addOptions, type CommonFlags } from "../flags/options.ts";
import { notEmpty } from "../flags/values.ts";

const HELP = `
Commit the template with the manifests, and do not copy it: two directories with one template prune
each other's objects.

Examples:
  tasks kube init deploy -n shop
  tasks kube init deploy -n shop --inventory shop --inventory-id shop-production`;

export function initCommand(kube: Command): void {
  const command = kube
    .command("init")
    .summary("write an inventory template into a directory")
    .description("Write inventory-template.yaml, which names the directory's inventory. It never overwrites one.")
    .argument("<dir>", "the directory of manifests", notEmpty)
    .option("-i, --inventory-id <id>", "marks the objects as this inventory's (default: a random UUID)", notEmpty)
    .option("--inventory <name>", "the name of the inventory's ConfigMap (default: a random one)", notEmpty);

  addOptions(command, { Cluster: ["kubeconfig", "context", "namespace"] })
    .addHelpText("after", HELP)
    .action(async (dir: string, flags: CommonFlags & { inventoryId?: string }) => {
      const { writeInventoryTemplate } = await import("@taskwright/kubernetes");
      const { inventoryId: id, inventory: name, namespace } = flags;
      const defaultNamespace = namespace ?? (await contextNamespace(flags));
      const made = await writeInventoryTemplate(dir, { id, name, namespace, defaultNamespace });
      stdout.print([printable(`Wrote ${made.path}: inventory ${made.name} in namespace ${made.namespace}.`)]);
    });
}

/** Nothing is asked of the cluster, and a kubeconfig is needed only if the flags name one. */
async function contextNamespace({ kubeconfig, context }: CommonFlags): Promise<string | undefined> {
  const { connect, KubeconfigError } = await import("@taskwright/kubernetes");
  try {
    const client = await connect({ kubeconfig, context });
    client.close();
    return client.namespace;
  } catch (error) {
    if (error instanceof KubeconfigError && kubeconfig === undefined && context === undefined) return undefined;
    throw error;
  }
}
