import type { Task } from "@taskwright/core";
import type { Ec2Context } from "../ec2/cloud.ts";
import { expression } from "./expression.ts";
import { type Body, block, printBlock, printValue, type Value } from "./hcl.ts";

/** Gives the expression for an attribute of a resource, such as `id`. Without a name, it is the resource itself. */
export type Attributes = (name?: string) => string;

/** All that a run writes as Terraform. */
export class Document {
  /** The outputs of each task that is described here, by its `original`. */
  readonly outputs: Map<object, Record<string, unknown>> = new Map();
  /** The addresses of each task's resources, likewise. */
  readonly resources: Map<object, string[]> = new Map();
  /** Every declared task that has a Terraform form, with its name in messages and comments. */
  readonly declared: Map<object, string> = new Map();
  readonly #blocks = new Map<string, { text: string; source: string }>();

  /** Adds a top-level block. `source` is named if another claims the same address. */
  add(header: string, body: Body, source: string, address: string = header): void {
    const text = (header.startsWith("resource") ? commentFor(source) : "") + printBlock(header, body);
    const earlier = this.#blocks.get(address);
    if (earlier && (earlier.source !== source || earlier.text !== text)) {
      throw new Error(`${earlier.source} and ${source} would both be ${header} in Terraform. Rename one`);
    }
    this.#blocks.set(address, { text, source });
  }

  toString(): string {
    const rank = (address: string): string =>
      `${["provider", "variable", "data", "resource"].indexOf(address.split(" ")[0] ?? "")}${address}`;
    const addresses = [...this.#blocks.keys()].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
    const settings = printBlock("terraform", {
      required_providers: block({ aws: { source: "hashicorp/aws", version: ">= 6.0" } }),
    });
    return `${[settings, ...addresses.map((address) => this.#blocks.get(address)?.text)].join("\n\n")}\n`;
  }
}

/** One task's view of the document. Its resources are named after it. */
export class Module {
  readonly #document: Document;
  readonly #task: Task;
  /** The tasks that it waits for without referring to them. */
  readonly #after: readonly Task[];
  readonly #source: string;
  readonly #name: string;
  /** A context with a name of its own has its own provider, and its name leads those of its resources. */
  readonly #alias: string | undefined;

  constructor(
    document: Document,
    { contextName, services: { cloud } }: Ec2Context,
    task: Task,
    after: readonly Task[],
  ) {
    this.#document = document;
    this.#task = task;
    this.#after = after;
    this.#alias = contextName === "cloudup" ? undefined : identifier(contextName);
    this.#source = sourceOf(contextName, task);
    this.#name = this.#alias ? `${contextName}_${task.name}` : task.name;
    const { region, account } = cloud;
    const endpoints = account.endpoint === undefined ? undefined : block({ ec2: account.endpoint });
    const provider = { alias: this.#alias, region, profile: account.profile, endpoints };
    document.add('provider "aws"', provider, contextName, `provider ${this.#alias ?? ""}`);
  }

  /** Adds a resource. A task's second of one type needs a `suffix`. */
  resource(type: string, body: Body, suffix?: string): Attributes {
    const name = this.#label(suffix);
    const address = `${type}.${name}`;
    const { resources } = this.#document;
    const depends_on = this.#after.flatMap((task) => resources.get(task.original) ?? []).sort();
    this.#add(`resource "${type}" "${name}"`, { ...body, depends_on: [...new Set(depends_on)].map(expression) });
    resources.set(this.#task.original, [...(resources.get(this.#task.original) ?? []), address]);
    return attributesOf(address);
  }

  data(type: string, body: Body, suffix?: string): Attributes {
    const name = this.#label(suffix);
    this.#add(`data "${type}" "${name}"`, body);
    return attributesOf(`data.${type}.${name}`);
  }

  /** Another attribute of the resource with this id. One that is not in the document is looked up. */
  sibling(
    id: string,
    type: string,
    attribute: string,
    lookUp = (): string => this.data(type, { id })(attribute),
  ): string {
    const address = new RegExp(`^(${type}\\.[\\w-]+)\\.id$`).exec(printValue(id))?.[1];
    return address ? attributesOf(address)(attribute) : lookUp();
  }

  /** Declares a sensitive variable, which stands where a secret would. */
  variable(place: string): string {
    const name = identifier(`${this.#task.type}_${this.#name}_${place}`).replaceAll("-", "_");
    const description = `The secret in ${place} of ${this.#source}`;
    this.#document.add(
      `variable "${name}"`,
      { type: expression("string"), sensitive: true, description },
      this.#source,
    );
    return expression(`var.${name}`);
  }

  /** Calls one of Terraform's functions. This is the only way to compute with a string that may hold an expression. */
  call(name: string, ...args: Value[]): string {
    return expression(`${name}(${args.map(printValue).join(", ")})`);
  }

  #label(suffix: string | undefined): string {
    return identifier(suffix ? `${this.#name}_${suffix}` : this.#name);
  }

  #add(header: string, body: Body): void {
    this.#document.add(header, { ...body, provider: this.#alias && expression(`aws.${this.#alias}`) }, this.#source);
  }
}

export function sourceOf(contextName: string, { key }: Task): string {
  return contextName === "cloudup" ? key : `${contextName}:${key}`;
}

export function commentFor(source: string): string {
  return `# ${source.replace(/\p{Cc}/gu, " ")}\n`;
}

function attributesOf(address: string): Attributes {
  return (name) => expression(name ? `${address}.${name}` : address);
}

function identifier(name: string): string {
  return name.replace(/[^\w-]/g, "_").replace(/^(?=[\d-])/, "_");
}
