import type { ClusterOptions, InventoryPolicy, PropagationPolicy } from "@taskwright/kubernetes";
import { type Command, Option } from "commander";
import { list } from "../../flags/lists.ts";
import { Switch } from "./go-command.ts";
import { choiceOption, notEmpty, parseTime } from "./values.ts";

export type Format = "events" | "table" | "json";

export interface CommonFlags extends ClusterOptions {
  readonly inventory?: string;
  readonly output?: Format;
  readonly timeout?: number;
  readonly pollPeriod?: number;
}

/** The flags of the commands that start a run. Each command takes some. */
export interface KubeFlags extends CommonFlags {
  readonly serverSide?: boolean;
  readonly forceConflicts?: boolean;
  readonly fieldManager?: string;
  readonly inventoryPolicy?: InventoryPolicy;
  readonly allowEmpty?: boolean;
  readonly replace?: string[];
  readonly noPrune?: boolean;
  readonly pruneVolumes?: boolean;
  readonly prunePropagationPolicy?: PropagationPolicy;
  readonly deletePropagationPolicy?: PropagationPolicy;
  readonly reconcileTimeout?: number;
  readonly pruneTimeout?: number;
  readonly deleteTimeout?: number;
  readonly statusEvents?: boolean;
  readonly verbose?: boolean;
  readonly yes?: boolean;
}

// Spelled out, since importing the applier's lists would load it for every command.
const POLICIES: InventoryPolicy[] = ["strict", "adopt", "force-adopt"];
const PROPAGATION: PropagationPolicy[] = ["Background", "Foreground", "Orphan"];

const name = (flags: string, help: string): Option => new Option(flags, help).argParser(notEmpty);
const time = (flag: string, help: string): Option => new Option(`${flag} <time>`, help).argParser(parseTime);
const propagation = (flag: string): Option =>
  choiceOption(`${flag} <policy>`, "what becomes of a deleted object's children", PROPAGATION);

const OPTIONS = {
  kubeconfig: () => name("--kubeconfig <file>", "use this file, not KUBECONFIG or ~/.kube/config"),
  context: () => name("--context <name>", "a context of the kubeconfig"),
  namespace: () => name("-n, --namespace <name>", "for the inventory, and objects that name no namespace"),
  inventory: () => name("--inventory <name>", "the inventory's ConfigMap, in place of a template"),

  serverSide: () => new Switch("--server-side", "the default; --server-side=false applies client-side"),
  serverPreview: () => new Switch("--server-side", "have the server validate creations; =false previews client-side"),
  forceConflicts: () => new Switch("--force-conflicts", "take over fields that others have set, as by a hand edit"),
  fieldManager: () => name("--field-manager <name>", "who owns the applied fields (default: tasks)"),
  inventoryPolicy: () => choiceOption("--inventory-policy <policy>", "whose objects may be changed", POLICIES),
  allowEmpty: () => new Switch("--allow-empty", "accept input with no objects, which prunes everything"),
  replace: () =>
    new Option("--replace <keys>", "recreate these, such as Job/shop/migrate, if an immutable field changed").argParser(
      list,
    ),

  noPrune: () => new Switch("--no-prune", "keep objects that have left the input"),
  pruneVolumes: () => new Switch("--prune-volumes", "also prune volumes, claims and a Namespace that holds one"),
  prunePropagationPolicy: () => propagation("--prune-propagation-policy"),
  deletePropagationPolicy: () => propagation("--delete-propagation-policy"),
  yes: () => new Switch("-y, --yes", "delete without asking on a terminal"),

  reconcileTimeout: () => time("--reconcile-timeout", "wait this long for each object to become Current"),
  pruneTimeout: () => time("--prune-timeout", "how long a pruned object may take to go (default: 10m)"),
  deleteTimeout: () => time("--delete-timeout", "how long a deleted object may take to go (default: 10m)"),
  pollPeriod: () => time("--poll-period", "how often to read a status that cannot be watched (default: 2s)"),
  timeout: () => time("--timeout", "stop after this long, such as 90s or 1h30m"),

  output: () => choiceOption("-o, --output <format>", "how to report", ["events", "table", "json"]),
  statusEvents: () => new Switch("--status-events", "report each object's status too"),
  verbose: () => new Switch("-v, --verbose", "list every object, and abbreviate nothing"),
};

type OptionName = keyof typeof OPTIONS;

export const CLUSTER: OptionName[] = ["kubeconfig", "context", "namespace", "inventory"];
export const APPLYING: OptionName[] = ["forceConflicts", "fieldManager", "inventoryPolicy", "allowEmpty", "replace"];

/** Adds flags under their headings in the help. */
export function addOptions(command: Command, groups: Readonly<Record<string, readonly OptionName[]>>): Command {
  for (const [heading, names] of Object.entries(groups)) {
    for (const each of names) command.addOption(OPTIONS[each]().helpGroup(`${heading}:`));
  }
  return command;
}

/** Adds a command that reads manifests. */
export function manifestCommand(kube: Command, commandName: string): Command {
  return kube
    .command(commandName)
    .argument("[paths...]", "files and directories; - or none reads stdin", (path, earlier: string[] = []) => [
      ...earlier,
      notEmpty(path),
    ]);
}
