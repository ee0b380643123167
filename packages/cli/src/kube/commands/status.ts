import type { Command } from "commander";
import { list } from "../../flags/lists.ts";
import { addOptions, CLUSTER, type CommonFlags, manifestCommand } from "../flags/options.ts";
import { choiceOption, choose } from "../flags/values.ts";

const STATUSES = ["Current", "InProgress", "Failed", "Terminating", "NotFound", "Unknown"];
const ENDS = ["known", "current", "deleted", "forever"] as const;

export interface StatusFlags extends CommonFlags {
  readonly pollUntil?: (typeof ENDS)[number];
  readonly invType?: "local" | "remote";
  readonly invNames?: string[];
  readonly namespaces?: string[];
  readonly statuses?: string[];
}

const HELP = `
Statuses: ${STATUSES.join(", ")}.
Exits 1 if it is stopped before --poll-until is met.

Examples:
  tasks kube status deploy --output table
  tasks kube status deploy --poll-until current --timeout 5m
  tasks kube status --inv-type remote --statuses Failed,InProgress`;

export function statusCommand(kube: Command): void {
  const command = manifestCommand(kube, "status")
    .summary("show whether the applied objects are ready")
    .description("Show the status of each object that an inventory lists.");

  addOptions(command, { Cluster: CLUSTER })
    .optionsGroup("Selecting:")
    .addOption(choiceOption("--inv-type <type>", "the input's inventory, or the cluster's", ["local", "remote"]))
    .option("--inv-names <names>", "only these of the cluster's inventories", list)
    .option("--namespaces <names>", "only objects in these namespaces", list)
    .option("--statuses <statuses>", "print only these statuses", (text, earlier?: string[]) =>
      list(text, earlier).map((status) => choose(STATUSES, status)),
    )
    .optionsGroup("Waiting:")
    .addOption(choiceOption("--poll-until <state>", "go on until all objects are", ENDS))
    .optionsGroup("Options:");

  addOptions(command, { Waiting: ["pollPeriod", "timeout"], Output: ["output"] })
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: StatusFlags) => {
      const { showStatus } = await import("../status/show.ts");
      await showStatus(paths, flags);
    });
}
