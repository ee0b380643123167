// Each line that ends in a comment must fail to compile, with that text in its message. No other line may.
import { type Context, defineContext, defineTarget, defineTask, field, run, secret, text, z } from "../../src/index.ts";

interface Cloud {
  cloud: Map<string, { id: `subnet-${string}`; cidr: string; size: number }>;
}
interface Host {
  root: string;
}

const Subnet = defineTask({
  type: "Subnet",
  spec: {
    cidr: field(z.string(), { immutable: true, normalize: (cidr) => cidr.trim() }),
    size: z.number().default(24),
  },
  find: (ctx: Context<Cloud>, { name }) => ctx.services.cloud.get(name),
  render: { cloud: (_, { spec, actual }) => ({ ...spec, id: actual?.id ?? "subnet-1" }) },
  outputs: { id: (subnet) => subnet.id, size: (subnet) => subnet.size, token: (subnet) => secret(subnet.cidr) },
});

const File = defineTask({
  type: "File",
  spec: { contents: z.string(), env: z.record(z.string(), z.array(z.string())).optional() },
  find: (ctx: Context<Host>) => ({ contents: ctx.services.root }),
  render: {
    cloud: (ctx) => void ctx.services.cloud, // Property 'cloud' does not exist on type
    local: (_, { spec }) => void spec.mode, // Property 'mode' does not exist on type
  },
});

const host = defineContext({
  kind: "host",
  targets: [defineTarget({ name: "local" })],
  services: () => ({ root: () => "/" }),
});
const subnet = Subnet("a", { cidr: "10.0.1.0/24" });
const file = File("ids", {
  contents: text`${subnet.out.id}/${subnet.out.size}`,
  env: { IDS: [subnet.out.id, secret("x")] },
});
File("token", { contents: subnet.out.token });

const result = await run({ name: "shop", contexts: [host({}, [file])] });
export const id: `subnet-${string}` | undefined = result.outputs(subnet).id;

Subnet("b", { cidr: "10.0.2.0/24", sise: 24 }); // 'sise' does not exist in type
Subnet("c", { size: 24 }); // Property 'cidr' is missing
Subnet("d", { cidr: "10.0.2.0/24" }, { lifecycle: "Never" }); // Type '"Never"' is not assignable
File("size", { contents: subnet.out.size }); // Type 'number' is not assignable to type 'string'
File("arn", { contents: subnet.out.arn }); // Property 'arn' does not exist
File("whole", { contents: subnet }); // is not assignable to type 'Input<string>'
host({}, [subnet]); // Property 'cloud' is missing in type '{ root: string; }' but required in type 'Cloud'
