import { INVENTORY_POLICIES, type KubernetesOptions, PROPAGATION_POLICIES } from "../options.ts";

type Rule = readonly [test: (value: unknown) => boolean, expected: string];

const oneOf = (choices: readonly unknown[]): Rule => [
  (value) => choices.includes(value),
  `one of ${choices.join(", ")}`,
];
const TEXT: Rule = [(value) => typeof value === "string", "a string"];
const FLAG = oneOf([true, false]);
const DURATION: Rule = [(value) => typeof value === "number" && value > 0, "a number of milliseconds above zero"];
const FUNCTIONS: Rule = [
  (value) => Array.isArray(value) && value.every((each) => typeof each === "function"),
  "a list of functions",
];
const POLICY = oneOf(INVENTORY_POLICIES);

const RULES: Readonly<Record<keyof KubernetesOptions, Rule>> = {
  kubeconfig: TEXT,
  context: TEXT,
  namespace: TEXT,
  inventory: [(value) => typeof (Object(value).name ?? value) === "string", "a name, or { name, namespace, id }"],
  inventoryPolicy: [(value) => typeof value === "function" || POLICY[0](value), POLICY[1]],
  requireInventory: FLAG,
  serverSide: FLAG,
  forceConflicts: FLAG,
  fieldManager: [(value) => typeof value === "string" && /^.{1,128}$/.test(value), "1 to 128 characters"],
  serverValidation: FLAG,
  fullDiff: FLAG,
  reconcileTimeout: DURATION,
  pruneTimeout: DURATION,
  deleteTimeout: DURATION,
  propagationPolicy: oneOf(PROPAGATION_POLICIES),
  pollPeriod: DURATION,
  statusEvents: FLAG,
  pruneVolumes: FLAG,
  allowEmpty: FLAG,
  skipInvalid: FLAG,
  filters: FUNCTIONS,
  mutators: FUNCTIONS,
};

const OF_EVERY_CONTEXT = ["name", "types", "targets", "services"];

/** Configs run without a type check, and a misspelt `context` would apply them to another cluster. */
export function checkOptions(options: KubernetesOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || OF_EVERY_CONTEXT.includes(name)) continue;
    if (!Object.hasOwn(RULES, name))
      throw new Error(`unknown option "${name}". It has: ${Object.keys(RULES).join(", ")}`);
    const [test, expected] = RULES[name as keyof KubernetesOptions];
    if (!test(value)) throw new Error(`the option ${name} must be ${expected}`);
  }
}
