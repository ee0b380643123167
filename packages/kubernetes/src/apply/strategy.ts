import { typeOf } from "../id.ts";
import { managersPatch, ownedFields, type UpgradeRequest } from "../merge/upgrade.ts";
import { isJsonObject, type KubernetesObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";
import { managerOf, type Step } from "./write.ts";

const STRATEGY_FIELD = new Map([
  ["Deployment", "strategy"],
  ["StatefulSet", "updateStrategy"],
]);

export interface StrategySwitch {
  /** The manifest without the switch, which the server can rehearse. */
  readonly rehearsal: KubernetesObject;
  /** Puts the switch into the rehearsal's result. */
  complete(predicted: KubernetesObject): KubernetesObject;
  /** Makes the defaults ours, so that the next apply removes them. */
  claim(current: KubernetesObject): UpgradeRequest;
}

/**
 * The server fills in `rollingUpdate`, and then refuses any other strategy beside it. No manager owns those defaults,
 * so server-side apply alone can never remove them.
 */
export function strategySwitch({ scene, member, manifest }: Step, live: KubernetesObject): StrategySwitch | undefined {
  const field = STRATEGY_FIELD.get(typeOf(member.id));
  const wanted = field && at(manifest, `spec.${field}`);
  const defaults = field && at(live, `spec.${field}.rollingUpdate`);
  if (!field || !isJsonObject(wanted) || !isJsonObject(defaults)) return undefined;
  if (!wanted.type || wanted.type === "RollingUpdate" || wanted.rollingUpdate) return undefined;

  const entries = live.metadata.managedFields ?? [];
  const ours = entries.find(({ manager, operation }) => manager === managerOf(scene) && operation === "Apply");
  const isSetByOthers = at(ownedFields(entries.filter((entry) => entry !== ours)), `f:spec.f:${field}.f:rollingUpdate`);
  if (!ours || isSetByOthers) return undefined;

  const withStrategy = (object: KubernetesObject, strategy: object): KubernetesObject => ({
    ...object,
    spec: { ...(object.spec as object), [field]: strategy },
  });
  const leaves = Object.fromEntries(Object.keys(defaults).map((key) => [`f:${key}`, {}]));
  const fieldsV1 = { "f:spec": { [`f:${field}`]: { "f:rollingUpdate": { ".": {}, ...leaves } } } };
  return {
    rehearsal: withStrategy(manifest, { type: "RollingUpdate" }),
    complete: (predicted) => withStrategy(predicted, { type: wanted.type }),
    claim: (current) =>
      managersPatch(
        current,
        (current.metadata.managedFields ?? []).map((entry) =>
          entry.manager === ours.manager && entry.operation === "Apply"
            ? { ...entry, fieldsV1: ownedFields([entry, { fieldsV1 }]) }
            : entry,
        ),
      ),
  };
}
