import { Ref, z } from "@taskwright/core";
import { checkGroup, NODE_GROUP } from "@taskwright/stores";

export interface NodeUserDataOptions {
  /** The node's group, which names its `NodeConfig`. */
  readonly group: string;
  /** The absolute path of the config file on the node. */
  readonly config: string;
  /** Commands to run first, each a list of words, such as those that fetch the config. */
  readonly before?: readonly (readonly string[])[];
  /** What runs the CLI on the node. The default is `["tasks"]`. */
  readonly command?: readonly string[];
  /** Variables for this script alone. The unit's are the install context's `environment`. */
  readonly environment?: Readonly<Record<string, string>>;
  /** The name of the install context. The default is `install`. */
  readonly install?: string;
}

const NO_REFERENCE = "cannot be a reference or a secret: every process on a node can read its user data";

const word = z
  .string({ error: ({ input }) => (input instanceof Ref ? NO_REFERENCE : "must be text") })
  .refine((text) => !text.includes("\0"), "cannot hold a NUL character");
const words = z.array(word).min(1);
const schema = z.strictObject({
  group: word,
  config: word.startsWith("/", "must be an absolute path on the node"),
  before: z.array(words).default([]),
  command: words.default(["tasks"]),
  environment: z.record(z.string().regex(/^[A-Za-z_]\w*$/), word).default({}),
  install: word.regex(/^[\w.-]+$/, "is not the name of a context").default("install"),
});

/**
 * A shell script that makes an instance a node: it applies the install context, whose unit then runs nodeup.
 * @example LaunchTemplate("web", { userData: nodeUserData({ group: "web", config: "/opt/shop/tasks.config.ts" }) })
 */
export function nodeUserData(options: NodeUserDataOptions): string {
  const { data, error } = schema.safeParse(options);
  if (error) {
    const problems = error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
    throw new TypeError(`nodeUserData: ${problems.join("; ")}`);
  }
  const { group, config, before, command, environment, install } = data;
  const variables = Object.entries({ ...environment, [NODE_GROUP]: checkGroup(group) });
  const lines = [
    "#!/bin/sh",
    "set -eu",
    ...variables.map(([name, value]) => `export ${name}=${quote(value)}`),
    ...before.map((each) => each.map(quote).join(" ")),
    `exec ${command.map(quote).join(" ")} run --config=${quote(config)} --target=local --only=${install}`,
  ];
  return `${lines.join("\n")}\n`;
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
