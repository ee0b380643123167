import type { Change } from "../diff.ts";
import { NotKnownYet } from "../errors.ts";
import { isUnknown, UNKNOWN } from "../values/placeholder.ts";
import { Secret } from "../values/ref.ts";
import { maskLeaves } from "./mask.ts";
import type { Node } from "./node.ts";
import { notKnown, type ResolvedSpec } from "./spec.ts";

type State = Record<string, unknown>;

/** Reads each output from a state. One that reads an unknown field is unknown, and one that reads a secret is secret. */
function readOutputs(node: Node, { desired }: ResolvedSpec, field: (name: string) => unknown, state: State): State {
  const { task, session } = node;
  const { secrets } = session.run.journal;
  const outputs: State = {};

  for (const [output, read] of Object.entries(task.definition.outputs ?? {})) {
    let isSecret = false;
    const watched = new Proxy(Object.create(state) as State, {
      has: (_, name) => name in state,
      ownKeys: () => Reflect.ownKeys(state),
      getOwnPropertyDescriptor: (_, name) =>
        Object.hasOwn(state, name) ? { enumerable: true, configurable: true } : undefined,
      get(_, name) {
        if (typeof name === "symbol") return Reflect.get(state, name);
        isSecret ||= desired.secretAt.some((path) => path[0] === name);
        const value = field(name);
        return isUnknown(value) ? notKnown(name) : value;
      },
    });
    try {
      const value = read(watched, task);
      isSecret ||= maskLeaves(value, secrets) !== value;
      const wrapped = isSecret && value !== undefined && !(value instanceof Secret) ? new Secret(value) : value;
      if (value instanceof Secret) secrets.add(value.reveal());
      outputs[output] = wrapped;
    } catch (error) {
      if (!(error instanceof NotKnownYet)) throw error;
      outputs[output] = UNKNOWN;
    }
  }
  return outputs;
}

export function observedOutputs(node: Node, spec: ResolvedSpec, state: State): State {
  return readOutputs(node, spec, (name) => state[name], state);
}

/** The outputs that a task will have after its changes, as far as a dry run can be sure of them. */
export function predictedOutputs(
  node: Node,
  spec: ResolvedSpec,
  actual: State | undefined,
  changes: readonly Change[],
): State {
  const { diff, volatile = [], spec: fields } = node.task.definition;
  const predict = (name: string): unknown => {
    const change = changes.find(({ path }) => path[0] === name);
    if (volatile.includes(name)) return UNKNOWN;
    if (!change) return actual ? actual[name] : UNKNOWN;
    const isLiteral = !diff && !fields[name]?.rules?.normalize && change.path.length === 1;
    return isLiteral && typeof change.after !== "object" ? (change.after ?? UNKNOWN) : UNKNOWN;
  };
  // Spreading a state that does not exist yet must be unknown too, so it gets one key that is.
  return readOutputs(node, spec, predict, actual ?? { "": UNKNOWN });
}
