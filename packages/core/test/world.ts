import { type Context, defineConfig, defineContext, defineTarget, defineTask, field, run, z } from "../src/index.ts";

export interface Row {
  id: string;
  owner?: string;
  version: number;
  value?: string | null;
  zone?: string;
  password?: string;
  rules?: string[];
  /** The rules that we added. */
  ours?: string[];
  needs?: string[];
}

type Step = "find" | "write" | "delete";

/** The smallest live system that the engine can work on: named rows, a log of calls, and a hook before each call. */
export class World {
  rows = new Map<string, Row>();
  calls: string[] = [];
  before: (step: Step, name: string, ctx: Context<unknown>) => unknown = () => {};
  nextId = 1;

  get writes() {
    return this.calls.filter((call) => !call.startsWith("find "));
  }

  async call(step: Step, name: string, ctx: Context<unknown>) {
    await this.before(step, name, ctx);
    this.calls.push(`${step} ${name}`);
  }

  seed(name: string, row: Partial<Row> = {}) {
    this.rows.set(name, { id: `id-${this.nextId++}`, version: 1, owner: "test/memory", ...row });
    return this;
  }
}

type Ctx = Context<{ world: World }>;
const scope = (ctx: Ctx) => `${ctx.configName}/${ctx.contextName}`;

export const Item = defineTask({
  type: "Item",
  spec: {
    value: z.string().nullish(),
    zone: field(z.string().optional(), { immutable: true }),
    password: field(z.string().optional(), { secret: true }),
    rules: field(z.array(z.string()).optional(), { compare: false }),
    needs: z.array(z.string()).optional(),
  },
  async find(ctx: Ctx, { name }) {
    await ctx.services.world.call("find", name, ctx);
    return structuredClone(ctx.services.world.rows.get(name));
  },
  render: {
    async memory(ctx, { name, spec, actual }) {
      const { world } = ctx.services;
      await world.call("write", name, ctx);
      const row = actual ?? { id: `id-${world.nextId++}`, version: 0, owner: scope(ctx), ours: spec.rules };
      world.rows.set(name, { ...row, ...spec, rules: actual?.rules ?? spec.rules, version: row.version + 1 });
      return world.rows.get(name);
    },
  },
  async rename(ctx, { name, actual }, from) {
    await ctx.services.world.call("write", `${from}→${name}`, ctx);
    ctx.services.world.rows.set(name, actual).delete(from);
  },
  findDeletions: ({ services: { world } }, { name, spec, actual }) =>
    (actual.ours ?? [])
      .filter((rule) => spec.rules && !spec.rules.includes(rule) && actual.rules?.includes(rule))
      .map((rule) => ({
        part: `rule ${rule}`,
        async delete(ctx) {
          await world.call("delete", `${name}:${rule}`, ctx);
          const row = world.rows.get(name) as Row;
          row.rules = row.rules?.filter((each) => each !== rule);
        },
      })),
  async delete(ctx, { name }) {
    await ctx.services.world.call("delete", name, ctx);
    ctx.services.world.rows.delete(name);
  },
  owned: (ctx) =>
    [...ctx.services.world.rows]
      .filter(([, row]) => row.owner === scope(ctx))
      .map(([name, state]) => ({ name, state, needs: state.needs?.map((need) => `Item/${need}`) })),
  volatile: ["version"],
  outputs: {
    id: (row) => row.id,
    version: (row) => `v${row.version}`,
    value: (row) => row.value ?? undefined,
    password: (row) => row.password,
  },
});

export const memoryTarget = defineTarget({ name: "memory" });

export const memory = defineContext({
  kind: "memory",
  targets: [memoryTarget],
  types: [Item],
  services: (options: { world: World }) => ({ world: () => options.world }),
  phases: { front: ({ name }) => (name.startsWith("front") ? undefined : "ExistsAndValidates") },
});

export const configOf = (world, tasks) => defineConfig({ name: "test", contexts: [memory({ world }, tasks)] });
export const plan = (world, tasks, options = {}) => run(configOf(world, tasks), options);
export const apply = (world, tasks, options = {}) => run(configOf(world, tasks), { target: "direct", ...options });

export const statuses = (result) =>
  Object.fromEntries(
    result.outcomes.map(({ key, part, status }) => [key.replace("Item/", "") + (part ? `:${part}` : ""), status]),
  );
export const messages = (result) => result.errors.map((error) => error.message);

export async function eventsOf(running) {
  const events = [];
  for await (const event of running) events.push(event);
  return events;
}

/** Throws `error` at each matching call. */
export const failing = (step: Step, name: string, error: unknown) => (atStep, atName) => {
  if (atStep === step && atName === name) throw error;
};
