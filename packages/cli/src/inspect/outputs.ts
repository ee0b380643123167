import { didYouMean, type Outcome, type RunResult, Secret } from "@taskwright/core";
import { printWarning } from "../output/diagnostics.ts";
import { toJson } from "../output/json.ts";
import { stdout } from "../output/stream.ts";
import { count } from "../output/words.ts";
import { readConfig } from "./read.ts";

interface Request {
  readonly config?: string;
  readonly only?: string[];
  readonly raw?: boolean;
  readonly task?: string;
  readonly name?: string;
}

export async function printOutputs({ config, only, raw, task, name }: Request): Promise<void> {
  if (raw && name === undefined) throw new Error("--raw prints one value, so it needs a task and an output's name");
  if (task !== undefined && only) throw new Error("give a task or --only, not both");
  if (task?.includes("/") === false)
    throw new Error(`"${task}" is not a key such as Vpc/main. --only takes a type or a context`);
  const { result } = (await readConfig(config, { outputs: true, only: task === undefined ? only : [task] })) ?? {};
  if (!result) return;
  if (task === undefined) return printJson(allOutputs(result));

  const outcome = outcomeNamed(task, result);
  const { context, key, outputs } = outcome;
  if (!outputs) throw new Error(`${key} has no outputs${whyAbsent(outcome) ? `: ${whyAbsent(outcome)}` : ""}`);
  // An outcome's outputs are masked. Those of the result are not.
  if (name === undefined) return printJson(outputs);
  const all = result.outputs(`${context}:${key}`);
  const names = Object.keys(all);
  if (!names.includes(name))
    throw new Error(`${key} has no output "${name}". It has: ${names.join(", ")}${didYouMean(name, names)}`);

  const value = revealed(all[name]);
  if (value === undefined) throw new Error(`the output ${name} of ${key} has no value`);
  if (!raw) printJson(value);
  else if (value instanceof Uint8Array) stdout.write(value);
  else if (typeof value !== "object") stdout.write(String(value));
  else
    throw new Error(`the output ${name} of ${key} is not text, a number or bytes. Leave out --raw to get it as JSON`);
}

function allOutputs({ outcomes }: RunResult): unknown {
  const absent = outcomes.filter(whyAbsent);
  const [first] = absent;
  if (first)
    printWarning(`no outputs yet from ${count(absent.length, "task")}, such as ${first.key}: ${whyAbsent(first)}`);
  const present = outcomes.filter(({ outputs }) => outputs).sort((a, b) => (fullName(a) < fullName(b) ? -1 : 1));
  return Object.fromEntries(
    [...Map.groupBy(present, ({ context }) => context)].map(([context, group]) => [
      context,
      Object.fromEntries(group.map(({ key, outputs }) => [key, outputs])),
    ]),
  );
}

/** A key may be spelt as in a selector, but it is never a pattern. */
function outcomeNamed(task: string, { outcomes }: RunResult): Outcome {
  const [found, other] = outcomes.filter(({ context, key }) =>
    [key, key.replace(/^([^./]+)\.[^/]*/, "$1")]
      .flatMap((each) => [each, each.replace(/^([^/]+)\/\//, "$1/")])
      .some((each) => task === each || task === `${context}:${each}`),
  );
  if (!found) throw new Error(`${task} is not the key of a declared task. --only takes a pattern`);
  if (other) throw new Error(`${task} could be ${fullName(found)} or ${fullName(other)}. Name one in full`);
  return found;
}

function whyAbsent({ status, reason }: Outcome): string | undefined {
  if (status === "blocked") return "it needs an output that does not exist";
  return reason?.endsWith("does not exist") ? "it does not exist" : undefined;
}

function fullName({ context, key }: Outcome): string {
  return `${context}:${key}`;
}

function revealed(value: unknown): unknown {
  if (value instanceof Secret) return revealed(value.reveal());
  if (Array.isArray(value)) return value.map(revealed);
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revealed(item)]));
}

function printJson(value: unknown): void {
  stdout.print([toJson(value, 2)]);
}
