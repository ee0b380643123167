import type { Phase } from "@taskwright/core";
import { networkTypes } from "./tasks/network.ts";

const NETWORK = new Set(networkTypes.map(({ type }) => type));
const SECURITY = new Set(["SecurityGroup", "SecurityGroupRule", "SshKey", "Keypair", "Secret"]);

/** Each phase writes its own tasks, checks those of earlier phases and ignores the rest. Any other type is the cluster's. */
export const phases: Record<string, Phase> = {
  network: ({ type }) => (NETWORK.has(type) ? undefined : "Ignore"),
  security({ type }) {
    if (NETWORK.has(type)) return "ExistsAndWarnIfChanges";
    return SECURITY.has(type) ? undefined : "Ignore";
  },
  cluster({ type }, dryRun) {
    if (!NETWORK.has(type) && !SECURITY.has(type)) return undefined;
    return dryRun ? "ExistsAndWarnIfChanges" : "ExistsAndValidates";
  },
};
