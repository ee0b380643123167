import { isDeepStrictEqual } from "node:util";
import { type Context, defineTask, isUnknown, Skip, type TaskType, z } from "@taskwright/core";
import { type ConfigBase, checkGroup, listNodeGroups, readNodeConfig, writeNodeConfig } from "@taskwright/stores";

type Values = Readonly<Record<string, unknown>>;
type Services = { readonly configBase: ConfigBase };

export interface NodeConfigSpec {
  /** Any JSON. It is the whole config, so an omitted key is removed. */
  readonly values: Values;
}

export interface NodeConfigOutputs {
  readonly values: Values;
}

/**
 * What the nodes of a group read from the config base. Its name is the group's.
 * @example NodeConfig("web", { values: { subnet: subnet.out.id, workers: 4 } })
 */
export const NodeConfig: TaskType<Services, NodeConfigSpec, NodeConfigOutputs> = defineTask({
  type: "NodeConfig",
  spec: { values: z.record(z.string(), z.json("is not JSON")) as z.ZodType<Values, Values> },
  normalizeName: checkGroup,
  checkSpec({ isSecret }) {
    if (isSecret("values")) throw new Error("holds a secret, and every node can read it. Use a Secret task instead");
  },
  async find(ctx: Context<Services>, { name }) {
    const found = await readNodeConfig(ctx.services.configBase, ctx.configName, name);
    if (found && found.context !== ctx.contextName) throw new Error(`is published by the context ${found.context}`);
    return found;
  },
  // Whole values are compared, since here `null` is a value and nothing means "don't care".
  diff(_, { planned, actual }) {
    if (isUnknown(planned.values)) return [{ path: ["values"], before: actual?.values, after: planned.values }];
    const [before, after] = [actual?.values ?? {}, planned.values as Values];
    return Object.keys({ ...before, ...after })
      .filter((key) => !isDeepStrictEqual(before[key], after[key]))
      .map((key) => ({ path: ["values", key], before: before[key], after: after[key] }));
  },
  render: {
    aws: ({ services, configName, contextName: context }, { name, spec: { values } }) =>
      writeNodeConfig(services.configBase, configName, name, { context, values }),
    terraform() {
      throw new Skip("--target=terraform publishes nothing");
    },
  },
  async owned({ services: { configBase }, configName, contextName }) {
    const groups = configBase.location === undefined ? [] : await listNodeGroups(configBase, configName);
    const found = await Promise.all(groups.map((group) => readNodeConfig(configBase, configName, group)));
    return groups
      .map((name, index) => ({ name, state: found[index] }))
      .filter(({ state }) => state?.context === contextName);
  },
  delete: ({ services, configName }, { name }) => writeNodeConfig(services.configBase, configName, name, undefined),
  outputs: { values: ({ values }) => values },
});
